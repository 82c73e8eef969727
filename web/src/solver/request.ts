// One request with a time limit, for a card that needs no more. It has a worker of its own.

import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Fields, Kind, Value } from "./protocol";
import { type Job, Store, useStore } from "./store";

export interface RequestState<K extends Kind> extends Job {
  /** It stays while the next for the same rules is worked out. */
  value?: Value<K>;
}

export class Request<K extends Kind> extends Store<RequestState<K>> {
  private rules: unknown;

  constructor(private readonly kind: K) {
    super({});
  }

  async send(fields: Fields<K>): Promise<void> {
    const rules = "rules" in fields ? fields.rules : undefined;
    this.reset({ value: rules === this.rules ? this.state.value : undefined });
    this.rules = rules;
    const outcome = await this.run(this.kind, fields);
    this.update({ activity: undefined, ...("value" in outcome ? outcome : { value: undefined, failure: outcome }) });
  }

  close(): void {
    this.abandon();
    this.solver.close();
  }
}

/** Sends the request whenever its fields change. Without fields, nothing is sent. */
export function useRequest<K extends Kind>(kind: K, fields?: Fields<K>): [RequestState<K>, Request<K>] {
  const request = useMemo(() => new Request(kind), [kind]);
  const text = JSON.stringify(fields);
  useLayoutEffect(() => {
    if (text) void request.send(JSON.parse(text));
  }, [request, text]);
  useEffect(() => () => request.close(), [request]);
  return [useStore(request), request];
}
