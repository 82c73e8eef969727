// Variants of the task: a test for a class, or a fresh task to practise on.

import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { download, stemOf } from "../download";
import { wholeNumber } from "../exam/fields";
import { type Constant, rangeOf, type Template } from "../exam/variants";
import type { Failure } from "../solver/client";
import type { Fields, FileName, Varied } from "../solver/protocol";
import { type Request, useRequest } from "../solver/request";
import { useWords } from "../text/words";
import { Practice } from "./Practice";
import { FailureNotice, GameContext, NumberField, Prose } from "./parts";

const SECONDS = 120;
const MAX_VARIANTS = 200n;
const MAX_SEED = 1_000_000n;

const FILES: [FileName, string][] = [
  ["variants.html", "HTML"],
  ["variants.md", "Markdown"],
  ["variants.gift.txt", "Moodle GIFT"],
  ["variants.xml", "Moodle XML"],
  ["variants.csv", "CSV"],
];

type Order = Fields<"variants"> & { isPractice: boolean; stem: string };

/** What is made stays until more is, whatever becomes of the rules. Without a `template`, they have no questions. */
export function VariantsCard({ template }: { template?: Template }): JSX.Element | null {
  const words = useWords();
  const game = useContext(GameContext);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [solutions, setSolutions] = useState(false);
  const [order, setOrder] = useState<Order>();
  const [{ value, failure, activity }, request] = useRequest("variants");
  if (!template && !order) return null;

  const field = (key: string, usual: string): { value: string; onChange(text: string): void } => ({
    value: typed[key] ?? usual,
    onChange: (text) => setTyped({ ...typed, [key]: text }),
  });
  // A range that was typed for one value of a constant is not kept for another.
  const end = (constant: Constant, side: "from" | "to") => field(JSON.stringify([constant, side]), constant[side]);
  const constants = template?.constants ?? [];
  const ranges = constants.map((it) => rangeOf({ ...it, from: end(it, "from").value, to: end(it, "to").value }));
  const vary = ranges.filter((range) => typeof range === "string");
  const [countField, seedField] = [field("count", "30"), field("seed", "1")];
  const [count, seed] = [countField.value, seedField.value].map(wholeNumber);
  const isCountRight = count !== undefined && count > 0n && count <= MAX_VARIANTS;
  const isSeedRight = seed !== undefined && seed <= MAX_SEED;
  const areRangesRight = template !== undefined && !ranges.includes(undefined);

  const make = (isPractice: boolean): void => {
    const wanted = isPractice
      ? { count: 1, seed: crypto.getRandomValues(new Uint32Array(1))[0], solutions: true }
      : { count: vary.length > 0 ? Number(count) : 1, seed: Number(seed), solutions };
    const next = {
      rules: template?.rules ?? "",
      vary,
      ...wanted,
      seconds: SECONDS,
      isPractice,
      stem: stemOf(game, words),
    };
    setOrder(next);
    void request.send(next);
  };
  const made = activity ? undefined : value;
  const variant = made?.view[words.language].variants[0];

  return (
    <details class="card variants">
      <summary>
        <h2>{words.variants}</h2>
      </summary>
      <p class="faint">
        <Prose text={constants.length > 0 ? words.variantsHint : words.nothingVaries} />
      </p>
      {constants.map((constant, place) => {
        const name = constant.field ? words[constant.field] : constant.name;
        const isFaulty = ranges[place] === undefined;
        return (
          <div class="row" key={name}>
            <NumberField label={words.varyFrom(name)} {...end(constant, "from")} isFaulty={isFaulty} />
            <NumberField
              label={words.varyTo}
              name={words.varyToOf(name)}
              {...end(constant, "to")}
              isFaulty={isFaulty}
            />
            {isFaulty && <span role="alert">{words.badRange}</span>}
          </div>
        );
      })}
      <h3>{words.forTeacher}</h3>
      <div class="row">
        <NumberField label={words.variantCount} {...countField} isFaulty={!isCountRight} />
        <NumberField label={words.seed} {...seedField} isFaulty={!isSeedRight} />
        <label class="row">
          <input type="checkbox" checked={solutions} onChange={() => setSolutions(!solutions)} />
          {words.withSolutions}
        </label>
        <button type="button" disabled={!areRangesRight || !isCountRight || !isSeedRight} onClick={() => make(false)}>
          {words.makeVariants}
        </button>
        {!isCountRight && <span role="alert">{words.numberUpTo(`${MAX_VARIANTS}`)}</span>}
        {!isSeedRight && <span role="alert">{words.numberUpTo(`${MAX_SEED}`)}</span>}
      </div>
      <h3>{words.forPupil}</h3>
      <button type="button" disabled={!areRangesRight} onClick={() => make(true)}>
        {words.practise}
      </button>
      {activity && (
        <p class="row" role="status">
          {words.solving}
          {activity.progress?.total === order?.count && words.countOf(activity.progress?.done ?? 0, order?.count ?? 0)}
          <button type="button" onClick={() => request.stop()}>
            {words.stop}
          </button>
        </p>
      )}
      {failure && <FailureNotice failure={failure} />}
      {made?.whyNoStatement && <FailureNotice failure={{ problem: made.whyNoStatement }} />}
      {made && order && !order.isPractice && <Test made={made} request={request} stem={order.stem} />}
      {variant?.html && order?.isPractice && <Practice key={order.seed} variant={variant} />}
    </details>
  );
}

function Test({ made, request, stem }: { made: Varied; request: Request<"variants">; stem: string }): JSX.Element {
  const words = useWords();
  const [sheets, setSheets] = useState<string>();
  const [failure, setFailure] = useState<Failure>();
  const frame = useRef<HTMLIFrameElement>(null);
  const { variants, warnings } = made.view[words.language];

  const take = async (file: FileName, use: (text: string) => void): Promise<void> => {
    const outcome = await request.export(file, words.language);
    if ("value" in outcome) use(outcome.value);
    setFailure("value" in outcome ? undefined : outcome);
  };
  const save = (file: FileName): Promise<void> =>
    take(file, (text) => download(`${stem}_${file.replace("variants", words.files.variants ?? "variants")}`, text));
  useEffect(() => {
    if (!made.whyNoStatement) void take("variants.html", setSheets);
  }, [made, words]);

  return (
    <div class="test">
      <p class="conclusion" role="status">
        {words.variantsMade(variants.length)}
      </p>
      {[...warnings, ...(made.isStopped ? [words.variantsStopped] : [])].map((warning) => (
        <p class="notice" key={warning}>
          <Prose text={warning} />
        </p>
      ))}
      <div class="row">
        <button type="button" class="primary" disabled={!sheets} onClick={() => frame.current?.contentWindow?.print()}>
          {words.printVariants}
        </button>
        {FILES.filter(([file]) => !made.whyNoStatement || file.endsWith("csv")).map(([file, name]) => (
          <button type="button" class="quiet" key={file} aria-label={words.download(name)} onClick={() => save(file)}>
            ↓ {name}
          </button>
        ))}
      </div>
      {failure && <FailureNotice failure={failure} />}
      {sheets && <iframe ref={frame} title={words.sheets} sandbox="allow-same-origin allow-modals" srcdoc={sheets} />}
    </div>
  );
}
