import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../../net/useAnswer";
import type { Page } from "../../protocol/api";
import { Button } from "../../ui/Button";
import { Empty, Loaded } from "../../ui/States";

interface Props<Item> {
  path: string;
  limit: number;
  /** What to say when there is nothing, and on the button that fetches more. */
  empty: ComponentChildren;
  more: string;
  class: string;
  children: (item: Item) => ComponentChildren;
}

/** A history route as a list, newest first, that grows by a page at a time. */
export function Paged<Item extends { id: string }>(props: Props<Item>) {
  const [earlier, setEarlier] = useState<{ items: Item[]; cursor?: string }>({ items: [] });
  const cursor = earlier.cursor === undefined ? "" : `&cursor=${encodeURIComponent(earlier.cursor)}`;
  const page = useAnswer<Page<Item>>(`${props.path}?limit=${props.limit}${cursor}`);
  const items = [...earlier.items, ...(page.data?.items ?? [])];
  const list = useRef<HTMLOListElement>(null);

  // The button that had the focus is gone, so a keyboard goes on from the first new row.
  useLayoutEffect(() => {
    const row = earlier.items.length ? list.current?.children[earlier.items.length] : null;
    row?.querySelector("a")?.focus({ preventScroll: true });
  }, [page.data, earlier]);

  return (
    <>
      {items.length > 0 && (
        <ol ref={list} class={props.class}>
          {items.map((item) => (
            <li key={item.id}>{props.children(item)}</li>
          ))}
        </ol>
      )}
      <Loaded answer={page}>
        {({ next }) =>
          next !== null ? (
            <Button class="history-more" onClick={() => setEarlier({ items, cursor: next })}>
              {props.more}
            </Button>
          ) : (
            !items.length && <Empty>{props.empty}</Empty>
          )
        }
      </Loaded>
    </>
  );
}
