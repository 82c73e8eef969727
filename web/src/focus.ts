// When the element with the focus goes or is disabled, the keyboard goes on from the part of the page that held it.

const PARTS = ".game, .card, .results";

export function keepFocus(): void {
  /** The element with the focus, then those around it. */
  let path: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  const restore = (): void => {
    const [last] = path;
    if (!last || (last.isConnected && !last.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== last) return;
    const part =
      path.find((it) => it.isConnected && it.matches(PARTS)) ?? document.querySelector<HTMLElement>(".answers");
    part?.setAttribute("tabindex", "-1");
    part?.focus({ preventScroll: true });
  };
  new MutationObserver(restore).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}
