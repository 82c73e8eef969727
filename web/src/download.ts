const TYPES: Record<string, string> = { svg: "image/svg+xml", csv: "text/csv", json: "application/json" };
const KEPT_MILLISECONDS = 60_000;

export function download(name: string, text: string): void {
  // Some browsers add `.txt` to the name of plain text.
  const type = TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
}
