import { useLayoutEffect, useState } from "preact/hooks";
import { chips } from "../../i18n/format";
import { refusalSentence } from "../../i18n/refusal";
import { cardName, joinSentences, personName, resultSentence, tableName } from "../../i18n/wording";
import { pressedKey } from "../../keys";
import { t } from "../../locales/en/dealer";
import { t as tournament } from "../../locales/en/tournament";
import { voidReason } from "../../state/realCards";
import type { Table } from "../../state/reduce";
import type { TableStore } from "../../state/store";
import { useSecondsLeft } from "../../state/useSecondsLeft";
import { Button } from "../../ui/Button";
import { useTitle } from "../../ui/Shell";
import { useWakeLock } from "../../visibility";
import { handAt, nextCall, OPENING_CARDS, outcomeOf, whyNoMore } from "./calls";
import { Keypad, RANKS, SUITS } from "./Keypad";
import { EndShoeDialog, MenuDialog, training, VoidDialog } from "./PadDialogs";
import { PadHands } from "./PadHands";
import { type Pad, roundInPlay } from "./pad";
import "./PadView.css";

interface Props {
  pad: Pad;
  store: TableStore;
  table: Table;
}

/** A `Step` is what the pad says and offers. Without an `action` or a `keypad`, there is nothing to do. */
interface Step {
  name: "stopped" | "open" | "close" | "enter" | "confirm";
  call: string;
  why?: string;
  side?: string | null;
  action?: { label: string; run: () => void };
  keypad?: boolean;
}

function stakesSentence({ crowd, round, leaderboard: board }: Table): string {
  if (board?.turn) return tournament("turnOf", { name: `\u2068${personName(board.turn.player)}\u2069` });
  if (board) return tournament("stakesHidden");
  const spots = crowd.round === round ? Object.values(crowd.spots) : [];
  const staked = spots.reduce((sum, { stake }) => sum + stake, 0);
  return staked ? t("staked", { amount: chips(staked) }) : t("noBets");
}

function betweenRounds(pad: Pad, table: Table): Step {
  const board = table.leaderboard;
  if (board?.finished)
    return { name: "stopped", call: tournament("tableFinished"), why: board.advance ? t("nextStage") : "" };
  if (table.status !== "open") return { name: "stopped", call: t(table.status) };
  const result = table.phase === "result" ? table.results.at(-1) : undefined;
  const last = result
    ? resultSentence(result)
    : t(
        !table.shoe || table.previous_shoe === table.shoe
          ? "newShoe"
          : voidReason(table)
            ? "voided"
            : "ready",
      );
  if (board?.over) return { name: "stopped", call: last, why: result && t("paid"), side: result?.winner };
  if (table.scoreboard)
    return {
      name: "enter",
      call: nextCall([], 0),
      why: result ? t("lastRound", { result: last }) : last,
      side: "player",
      keypad: true,
    };
  const action = { label: t("openBets"), run: () => pad.open() };
  return { name: "open", call: last, why: result && t("paid"), side: result?.winner, action };
}

function stepOf(pad: Pad, table: Table, hidden: boolean, seconds: number | null): Step {
  const [cards, standing, correcting] = [pad.cards.value, pad.standing.value, pad.correcting.value];
  if (!roundInPlay(table) && !cards.length) return betweenRounds(pad, table);
  if (table.phase === "betting" && !table.scoreboard) {
    const action = { label: t("closeBets"), run: () => pad.closeBets() };
    return {
      name: "close",
      call: t("betsOpen", { count: seconds ?? 0 }),
      why: stakesSentence(table),
      action,
    };
  }
  if (correcting !== null) {
    const call = t("replace", { card: cardName(cards[correcting] ?? "") });
    return { name: "enter", call, why: t("replaceWhy"), keypad: true };
  }
  const settledDown = cards.join() === standing.map(({ card }) => card).join();
  if (hidden || (!settledDown && cards.length >= OPENING_CARDS))
    return { name: "enter", call: "…", keypad: true };
  const outcome = settledDown && outcomeOf(standing);
  if (!outcome) {
    const side = handAt(standing, cards.length);
    return { name: "enter", call: nextCall(standing, cards.length), side, keypad: true };
  }
  const action = { label: t(table.scoreboard ? "confirm" : "confirmAndPay"), run: () => pad.settle() };
  const why = joinSentences(whyNoMore(standing));
  return { name: "confirm", call: resultSentence(outcome), why, side: outcome.winner, action };
}

function trouble({ pad, store, table }: Props): string | null {
  const problem = pad.problem.value;
  if (pad.resending.value) return t("resending");
  if (store.connection.value === "lost" || table.stalled) return t("offline");
  if (problem) return t.has(problem.code) ? t(problem.code as "stale") : refusalSentence(problem);
  return pad.dropped.value ? t("dropped", { count: pad.dropped.value }) : null;
}

function useKeyboard(actions: Record<string, (() => void) | false | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[pressedKey(event)];
      // A held Enter would press each button that takes the last one's place.
      if (event.repeat && event.key === "Enter") event.preventDefault();
      if (!action || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      if (document.querySelector("dialog")) return;
      if (event.key === "Enter" && (event.target as Element).closest("button:enabled, a")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** `PadView` has the cards at the top, the ruling in the middle, and all that is tapped under the thumb. */
export function PadView({ pad, store, table }: Props) {
  const [dialog, setDialog] = useState<"menu" | "shoe" | { round: string }>();
  const [revealed, setRevealed] = useState("");
  const round = roundInPlay(table);
  const cards = pad.cards.value;
  const moment = [round, ...cards].join();
  const hidden = training.value && cards.length >= OPENING_CARDS && revealed !== moment;
  const seconds = useSecondsLeft(store.clock, table.phase === "betting" ? table.closes_at : null);
  const step = stepOf(pad, table, hidden, seconds);
  const asking = hidden && pad.correcting.value === null;
  const notice = trouble({ pad, store, table });
  const close = () => setDialog(undefined);
  const askToVoid = round !== null && (() => setDialog({ round }));
  useTitle(`${t("title")} · ${tableName(table.name)}`);
  useWakeLock();
  // Enter belongs to the next step, and not to a card or a button that was used before it.
  useLayoutEffect(() => {
    document.querySelector<HTMLElement>(".pad-hands :focus, .pad-rail :focus")?.blur();
  }, [moment]);

  const rank = (code: string) => step.keypad && (() => pad.chooseRank(code));
  useKeyboard({
    ...Object.fromEntries(RANKS.map((code) => [code.toLowerCase(), rank(code)])),
    ...Object.fromEntries(SUITS.map((suit) => [suit.toLowerCase(), () => pad.chooseSuit(suit)])),
    1: rank("A"),
    0: rank("T"),
    Enter: asking ? () => setRevealed(moment) : step.action?.run,
    Backspace: () => pad.undo(),
    Escape: () => pad.cancel(),
    v: askToVoid,
  });

  return (
    <main class="pad" data-step={step.name} aria-busy={pad.busy.value}>
      <header class="pad-rail">
        <div>
          <h1>{tableName(table.name)}</h1>
          <p>
            {table.shoe && table.shoe !== table.previous_shoe && table.cards_left !== null
              ? t("progress", { number: table.number ?? table.results.length + 1, count: table.cards_left })
              : t("title")}
          </p>
        </div>
        {askToVoid ? (
          <Button key="void" kind="danger" onClick={askToVoid}>
            {t("void")}
          </Button>
        ) : (
          table.shoe &&
          table.shoe !== table.previous_shoe && (
            <Button onClick={() => setDialog("shoe")}>{t("endShoe")}</Button>
          )
        )}
        <Button kind="quiet" class="pad-more" aria-label={t("menu")} onClick={() => setDialog("menu")}>
          ⋯
        </Button>
      </header>
      <PadHands
        pad={pad}
        settled={table.phase === "result" && !cards.length ? table.cards : undefined}
        next={step.keypad && (step.side === "player" || step.side === "banker") ? step.side : null}
        totals={!hidden}
      />
      <div class="pad-call" data-side={step.side}>
        <div role={step.name === "close" ? undefined : "status"}>
          {!asking && <h2>{step.call}</h2>}
          {step.why && !notice && <p>{step.why}</p>}
        </div>
        {asking && (
          <button type="button" class="pad-hint" onClick={() => setRevealed(moment)}>
            <b>{t("whatNext")}</b> {t("tapToSee")}
          </button>
        )}
        <div role="alert">{notice && <p class="pad-notice">{notice}</p>}</div>
      </div>
      <div class="pad-desk">
        {step.keypad && <Keypad pad={pad} />}
        {step.action && (
          <div class="pad-actions" data-once>
            <Button
              kind="primary"
              class="pad-action"
              aria-disabled={pad.busy.value}
              onClick={step.action.run}
            >
              {step.action.label}
            </Button>
            {/* The suits were here, so one tap too many does not pay the round. */}
            <p class="soft">{step.name === "confirm" && t("tapToCorrect")}</p>
          </div>
        )}
      </div>
      {dialog === "menu" && <MenuDialog table={table} onClose={close} />}
      {dialog === "shoe" && <EndShoeDialog table={table} onClose={close} />}
      {typeof dialog === "object" && <VoidDialog table={table} round={dialog.round} onClose={close} />}
    </main>
  );
}
