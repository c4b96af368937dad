import { addToCount } from "@penstock/contracts";

/** A running job's hold on one of its process's slots. */
export interface Slot {
  /**
   * Frees the slot for another job, for a job that expects a long wait. It goes on in the overflow until it ends.
   * False if the overflow is full, and the job keeps its slot.
   */
  leave(): boolean;
}

/** Counts one process's running jobs: those in its slots, and those that have left theirs for the overflow. */
export interface Slots {
  busy(): number;
  take(tenantId: string): Slot & { end(): void };
  /** The tenants that have as many jobs in the overflow as it has places left, and must leave those to others. */
  overTheirShare(): string[];
}

export function countSlots(overflowSize: number, onFreed: () => void): Slots {
  const overflowing = new Map<string, number>();
  let placesLeft = overflowSize;
  let busy = 0;

  function countOverflow(tenantId: string, change: number): void {
    addToCount(overflowing, tenantId, change);
    placesLeft -= change;
  }

  return {
    busy: () => busy,
    take(tenantId) {
      let place: "slot" | "overflow" | "none" = "slot";
      busy++;
      return {
        leave() {
          if (place === "slot" && placesLeft > 0) {
            place = "overflow";
            busy--;
            countOverflow(tenantId, 1);
            onFreed();
          }
          return place === "overflow";
        },
        end() {
          if (place === "slot") busy--;
          else countOverflow(tenantId, -1);
          place = "none";
          onFreed();
        },
      };
    },
    overTheirShare: () =>
      [...overflowing].flatMap(([tenantId, jobs]) => (jobs >= placesLeft ? tenantId : [])),
  };
}
