// The page's side of a worker. A busy worker hears no messages, and a page on disk has no shared memory, so the only
// way to stop work is to end the worker.

import type { Fields, FromWorker, Kind, Problem, Progress, ToWorker, Value } from "./protocol";

declare const WORKER_SOURCE: string;

/** A module never gives memory back, so a worker that has had such long work is not used for other rules. */
const HEAVY_MILLISECONDS = 1500;

/** Why a request has no value: the library said so, its worker was ended, or the worker broke. */
export type Failure = { problem: Problem } | { stopped: true } | { crash: string };
export type Outcome<K extends Kind> = { value: Value<K> } | Failure;

export interface Listeners {
  onProgress?: (progress: Progress) => void;
  onCheckpoint?: (checkpoint: Uint8Array) => void;
}

interface Pending extends Listeners {
  since: number;
  settle(outcome: { value: unknown } | Failure): void;
}

let workerAddress: string | undefined;

export class Solver {
  private worker: Worker | null = null;
  private pending: Pending[] = [];
  private isHeavy = false;

  ask<K extends Kind>(kind: K, fields: Fields<K>, listeners?: Listeners): Promise<Outcome<K>> {
    return new Promise((resolve) => {
      this.pending.push({ since: performance.now(), settle: resolve as Pending["settle"], ...listeners });
      try {
        this.worker ??= this.start();
        this.worker.postMessage({ request: { kind, ...fields } } satisfies ToWorker);
      } catch (error) {
        this.end({ crash: String(error) });
      }
    });
  }

  /** Ends the work in hand, if there is any. The results that the worker kept go with it. */
  stop(): void {
    if (this.pending.length > 0) this.end({ stopped: true });
  }

  /** Says that neither the work in hand nor the kept results are needed. */
  release(): void {
    if (this.isHeavy || this.pending.length > 0) this.end({ stopped: true });
  }

  close(): void {
    this.end({ stopped: true });
  }

  private start(): Worker {
    workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.hear(data);
    worker.onerror = (event) => worker === this.worker && this.end({ crash: event.message ?? "Worker" });
    worker.postMessage({ module: document.getElementById("module")?.textContent ?? "" } satisfies ToWorker);
    return worker;
  }

  private hear(message: FromWorker): void {
    if ("progress" in message) this.pending[0]?.onProgress?.(message.progress);
    else if ("checkpoint" in message) this.pending[0]?.onCheckpoint?.(message.checkpoint);
    else if ("crash" in message) this.end(message);
    else this.settleFirst("fault" in message ? { crash: message.fault } : message);
  }

  private end(failure: Failure): void {
    this.worker?.terminate();
    this.worker = null;
    while (this.pending.length > 0) this.settleFirst(failure);
    this.isHeavy = false;
  }

  private settleFirst(outcome: { value: unknown } | Failure): void {
    const request = this.pending.shift();
    if (!request) return;
    this.isHeavy ||= performance.now() - request.since > HEAVY_MILLISECONDS;
    request.settle(outcome);
  }
}
