import { addToCount } from "@penstock/contracts";

interface Claim {
  amount: number;
  settle(granted: boolean): void;
}

interface BudgetSize {
  capacity: number;
  /** The most that one tenant may hold. */
  perTenant?: number;
}

/**
 * Shares something scarce, such as memory or threads, among tenants. Those that wait take turns. A tenant that holds
 * some gets more only if as much as it would then hold stays free, so there is always room for another tenant.
 */
export class FairBudget {
  #free: number;
  readonly #size: Required<BudgetSize>;
  readonly #held = new Map<string, number>();
  /** In the order of the tenants' turns. */
  readonly #waiting = new Map<string, Claim[]>();

  constructor({ capacity, perTenant = capacity }: BudgetSize) {
    this.#size = { capacity, perTenant };
    this.#free = capacity;
  }

  /** Holds `amount` while `work` runs. More than the whole budget is granted once nothing else is held. */
  hold<T>(tenantId: string, amount: number, work: () => Promise<T>): Promise<T>;
  /** Gives undefined, and does not run `work`, if there is no room within `waitMs`. */
  hold<T>(tenantId: string, amount: number, work: () => Promise<T>, waitMs: number): Promise<T | undefined>;
  async hold<T>(
    tenantId: string,
    wanted: number,
    work: () => Promise<T>,
    waitMs?: number,
  ): Promise<T | undefined> {
    const amount = Math.min(wanted, this.#size.capacity);
    if (!(await this.#claim(tenantId, amount, waitMs))) return undefined;
    try {
      return await work();
    } finally {
      this.#count(tenantId, -amount);
      this.#sendToBack(tenantId);
      this.#grantInTurn();
    }
  }

  /** Ends every wait as if its time had run out. Only for a budget whose claims all have a `waitMs`. */
  refuseWaiting(): void {
    for (const claim of [...this.#waiting.values()].flat()) claim.settle(false);
    this.#waiting.clear();
  }

  #claim(tenantId: string, amount: number, waitMs: number | undefined): Promise<boolean> {
    return new Promise((resolve) => {
      const claims = this.#waiting.get(tenantId) ?? [];
      const giveUp = (): void => {
        claims.splice(claims.indexOf(claim), 1);
        resolve(false);
        this.#grantInTurn();
      };
      const timer = waitMs === undefined ? undefined : setTimeout(giveUp, waitMs);
      const claim: Claim = {
        amount,
        settle(granted) {
          clearTimeout(timer);
          resolve(granted);
        },
      };
      claims.push(claim);
      this.#waiting.set(tenantId, claims);
      this.#grantInTurn();
    });
  }

  /** The loop comes to a tenant again after it has been sent to the back. */
  #grantInTurn(): void {
    for (const [tenantId, claims] of this.#waiting) {
      const [claim] = claims;
      if (!claim) {
        this.#waiting.delete(tenantId);
        continue;
      }
      const held = this.#held.get(tenantId) ?? 0;
      const share = Math.min(this.#free - claim.amount, this.#size.perTenant);
      if (held > 0 && held + claim.amount > share) continue;
      // Smaller claims may not pass this one, or a stream of them could keep it out for ever.
      if (claim.amount > this.#free) return;
      claims.shift();
      this.#count(tenantId, claim.amount);
      this.#sendToBack(tenantId);
      claim.settle(true);
    }
  }

  #count(tenantId: string, amount: number): void {
    addToCount(this.#held, tenantId, amount);
    this.#free -= amount;
  }

  #sendToBack(tenantId: string): void {
    const claims = this.#waiting.get(tenantId);
    if (claims && this.#waiting.delete(tenantId)) this.#waiting.set(tenantId, claims);
  }
}
