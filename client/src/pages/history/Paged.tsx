import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../../net/useAnswer";
import type { Page } from "../../protocol/api";
import { Button } from "../../ui/Button";
import { Empty, Loaded } from "../../ui/States";
import { usePlace } from "./place";

interface Props<Item> {
  path: string;
  limit: number;
  /** `empty` is shown when the list has no items, and the button that fetches more has a label of its own. */
  empty?: ComponentChildren;
  more: string;
  class: string;
  children: (item: Item) => ComponentChildren;
}

/** `Paged` shows a history route as a list, newest first, that grows by a page at a time. */
export function Paged<Item extends { id: string }>(props: Props<Item>) {
  const [earlier, setEarlier] = useState<{ items: Item[]; cursor?: string; asked?: boolean }>({ items: [] });
  const cursor = earlier.cursor === undefined ? "" : `&cursor=${encodeURIComponent(earlier.cursor)}`;
  const page = useAnswer<Page<Item>>(`${props.path}?limit=${props.limit}${cursor}`);
  const items = [...earlier.items, ...(page.data?.items ?? [])];
  const list = useRef<HTMLOListElement>(null);
  const next = page.data?.next;
  const place = usePlace(
    props.path,
    items.map(({ id }) => id),
    next === null,
  );

  useLayoutEffect(() => {
    if (place.wantsMore && next) setEarlier({ items, cursor: next });
  }, [place.wantsMore, next]);

  // The button that had the focus is gone, so a keyboard goes on from the first new row.
  useLayoutEffect(() => {
    const added = earlier.asked ? [...(list.current?.children ?? [])].slice(earlier.items.length) : [];
    added
      .map((row) => row.querySelector("a"))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  }, [page.data, earlier]);

  return (
    <>
      {items.length > 0 && (
        <ol ref={list} class={props.class} data-list={props.path} onClickCapture={place.leave}>
          {items.map((item) => (
            <li key={item.id} data-row={item.id}>
              {props.children(item)}
            </li>
          ))}
        </ol>
      )}
      <Loaded answer={page}>
        {() =>
          next ? (
            <Button class="history-more" onClick={() => setEarlier({ items, cursor: next, asked: true })}>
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
