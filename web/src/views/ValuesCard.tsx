// The canonical forms of a partisan game's starts, or the genus of a misère game's.

import type { JSX } from "preact";
import { useRequest } from "../solver/request";
import { useWords } from "../text/words";
import { Card, Scroller } from "./parts";

/** Nobody asked for them. */
const SECONDS = 3;

export function ValuesCard({ rules }: { rules: string }): JSX.Element | null {
  const words = useWords();
  const [{ value: values }, source] = useRequest("values", { rules, seconds: SECONDS });
  if (!values) return null;
  const thermograph = values.thermograph?.[words.language];
  return (
    <Card name="values" title={words.values} files={["values.csv", "values.tex"]} source={source}>
      <Scroller label={words.values}>
        <pre>{values.text[words.language]}</pre>
      </Scroller>
      {thermograph && (
        <Scroller label={words.thermograph}>
          <img alt={words.thermograph} src={`data:image/svg+xml,${encodeURIComponent(thermograph)}`} />
        </Scroller>
      )}
    </Card>
  );
}
