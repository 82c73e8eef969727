// Rules in the page's address.

/** The length comes first, so that a link that is cut anywhere is known to be. */
const CHECKED = /^#v=2&length=(\d+)&rules=(.*)$/;
const UNCHECKED = "#rules=";

export type Link = { rules: string; isChecked: boolean } | "damaged";

const address = (): string => location.href.split("#")[0] ?? "";

export function linkTo(rules: string): string {
  // Messengers leave a closing bracket or a full stop out of a link, and read `*` as emphasis.
  const escaped = (letter: string): string => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(rules.replace(/\p{Surrogate}/gu, "\ufffd")).replace(/[!'()*~]|\.$/g, escaped);
  return `${address()}#v=2&length=${rules.length}&rules=${encoded}`;
}

/** What the page's address holds, if anything. */
export function currentLink(): Link | undefined {
  const { hash } = location;
  if (hash === "") return undefined;
  const [, length, checked] = CHECKED.exec(hash) ?? [];
  if (checked === undefined && !hash.startsWith(UNCHECKED)) return "damaged";
  try {
    const rules = decodeURIComponent(checked ?? hash.slice(UNCHECKED.length));
    const isChecked = length !== undefined;
    return isChecked && rules.length !== Number(length)
      ? "damaged"
      : { rules: rules.replace(/\r\n?/g, "\n"), isChecked };
  } catch {
    return "damaged";
  }
}

/** An address with other rules than the editor's would replace them at the next reload. */
export function dropStaleLink(rules: string): void {
  const link = currentLink();
  if (typeof link === "object" && link.rules !== rules) history.replaceState(null, "", address());
}
