import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { BUILTIN_PROFILE, NO_TOKENS, type Tokens } from "@penstock/contracts";
import { ABANDONED, type Answer, type Provider, setback, type Verdict } from "./answer.ts";
import { type Extract, summarizeWithUsage } from "./builtin/usage.ts";

/** Up to here a text holds the event loop for a few milliseconds. */
const LONGEST_INLINE = 16_000;

function answer(verdict: Verdict, tokens: Tokens = NO_TOKENS): Answer {
  return { billing: "estimated", tokens, requestId: null, model: BUILTIN_PROFILE, limits: {}, verdict };
}

function toAnswer({ summary, tokens }: Extract): Answer {
  if (!summary) return answer(setback("rejected", "empty_document", "The document has no text."));
  return answer({ is: "summary", text: summary }, tokens);
}

/** Extractive, with no key and no network. It cannot follow instructions. */
export function createBuiltin(): Provider {
  let thread: Worker | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  const stopThread = async (): Promise<void> => {
    const stopping = thread;
    thread = undefined;
    await stopping?.terminate();
  };

  const inThread = async (text: string, signal: AbortSignal): Promise<Answer> => {
    if (signal.aborted) return answer(ABANDONED);
    try {
      thread ??= new Worker(new URL("../dist/builtin-thread.js", import.meta.url));
      thread.ref();
      thread.postMessage(text);
      const [extract] = await once(thread, "message", { signal });
      thread?.unref();
      return toAnswer(extract);
    } catch {
      await stopThread();
      return answer(
        signal.aborted ? ABANDONED : setback("retry", "internal_error", "The summarizer's thread failed."),
      );
    }
  };

  return {
    async call({ text }, signal) {
      if (signal.aborted) return answer(ABANDONED);
      if (text.length <= LONGEST_INLINE) return toAnswer(summarizeWithUsage(text));
      const turn = queue.then(() => inThread(text, signal));
      queue = turn;
      return new Promise((resolve, reject) => {
        // An abort must not wait for the texts that are ahead in the queue.
        const abandon = (): void => resolve(answer(ABANDONED));
        signal.addEventListener("abort", abandon);
        turn.then(resolve, reject).finally(() => signal.removeEventListener("abort", abandon));
      });
    },
    async close() {
      await queue;
      await stopThread();
    },
  };
}
