// The canonical forms of a partisan game's starts, or the genus of a misère game's.

import type { JSX } from "preact";
import type { Value } from "../solver/protocol";
import { useWords } from "../text/words";
import { Card, type Exporter, Scroller } from "./parts";

export function ValuesCard({ values, source }: { values: NonNullable<Value<"values">>; source: Exporter }): JSX.Element {
  const words = useWords();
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
