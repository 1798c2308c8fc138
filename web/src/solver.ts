// The page's side of the solver. A page opened from a file cannot share memory with a worker, so
// work is cancelled by ending the worker, and the next request starts another.
import { inPageWords, language, t } from "./language";
import type { Failure, Fields, FromWorker, Progress, Replies, Reply } from "./protocol";

/** The work was replaced by newer work, and nobody wants its answer. */
export class Superseded extends Error {}

export class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.failure);
    failure.failure = inPageWords(failure.failure);
  }
}

async function compile(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(PACKED_SOLVER), (c) => c.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Solver {
  private worker: Worker | undefined;
  private abort: ((reason: Error) => void) | undefined;

  /** `onBusy` gets null when work ends, and no progress when it starts. */
  constructor(private readonly onBusy: (state: { progress?: Progress } | null) => void) {}

  /** Supersedes any request that is still running. Rejects with a Refusal or Superseded. */
  ask<Kind extends keyof Replies>(kind: Kind, fields: Fields): Promise<Reply<Kind>> {
    this.drop();
    const worker = (this.worker ??= new Worker(workerAddress));
    this.onBusy({});
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        this.abort = undefined;
        this.onBusy(null);
      };
      const abort = (reason: Error): void => {
        if (this.abort !== abort) return;
        worker.terminate();
        worker.onmessage = null;
        this.worker = undefined;
        finish();
        reject(reason);
      };
      // The browser may refuse memory before the solver's own limit is reached.
      const crash = (): void =>
        abort(new Refusal({ failure: t("the browser could not finish this"), limit: "memory" }));
      this.abort = abort;
      worker.onerror = crash;
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) return this.onBusy(data);
        if ("crash" in data) {
          console.warn(data.crash);
          return crash();
        }
        finish();
        if ("failure" in data.reply) reject(new Refusal(data.reply as Failure));
        else resolve(data.reply as Reply<Kind>);
      };
      const request = { ...fields, kind, lang: language() };
      compiled.then((module) => worker.postMessage({ module, fields: request }), crash);
    });
  }

  drop(): void {
    this.abort?.(new Superseded());
  }

  cancel(): void {
    this.abort?.(new Refusal({ failure: t("cancelled"), limit: "cancelled" }));
  }
}
