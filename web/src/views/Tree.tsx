// A strategy's tree. It grows to the right where all of it fits, and is otherwise an outline.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Branch } from "../solver/protocol";
import { StepText } from "./parts";

export function Tree({ root }: { root: Branch }): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const tree = list.current;
    const fit = (): void => {
      tree?.classList.add("sideways");
      tree?.classList.toggle("sideways", tree.scrollWidth <= tree.clientWidth);
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [root]);
  return (
    <ul class="tree" ref={list}>
      <Node branch={root} isRoot />
    </ul>
  );
}

function goTo(label: string, { currentTarget }: MouseEvent): void {
  (currentTarget as Element).closest("figure")?.querySelector<HTMLElement>(`[data-label="${label}"]`)?.focus();
}

function Node({ branch, isRoot }: { branch: Branch; isRoot?: boolean }): JSX.Element {
  const { label, reference, remark, side, isEnd, branches } = branch;
  return (
    <li>
      <span
        class={`node ${isRoot ? "" : side} ${isEnd ? "end" : ""}`}
        data-label={label}
        tabIndex={label ? -1 : undefined}
      >
        {label && `${label} `}
        {isRoot ? <b>{branch.position}</b> : <StepText step={branch} />}
        {remark && (
          <i>
            {" "}
            {reference ? (
              <button type="button" class="link" onClick={(event) => goTo(reference, event)}>
                {remark}
              </button>
            ) : (
              remark
            )}
          </i>
        )}
      </span>
      {branches.length > 0 && (
        <ul>
          {branches.map((each) => (
            <Node key={each} branch={each} />
          ))}
        </ul>
      )}
    </li>
  );
}
