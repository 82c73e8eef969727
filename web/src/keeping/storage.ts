// Records in the browser's storage, which may be switched off, full, or hold rubbish.

/** `localStorage` is shared by all tabs and outlasts them. `sessionStorage` is one tab's, and outlasts a reload. */
type Area = "localStorage" | "sessionStorage";

/** Nothing in the record is checked but its version. */
export function load<T>(area: Area, key: string, versions: number[]): Partial<T> | undefined {
  try {
    const record = JSON.parse(window[area].getItem(`lastmove.${key}`) ?? "{}");
    return versions.includes(record.version) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser took it. */
export function store(area: Area, key: string, version: number, record: object): boolean {
  try {
    window[area].setItem(`lastmove.${key}`, JSON.stringify({ version, ...record }));
    return true;
  } catch {
    return false;
  }
}
