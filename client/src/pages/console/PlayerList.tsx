import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { chips } from "../../i18n/format";
import { t } from "../../locales/en/console";
import { usePolled } from "../../net/usePolled";
import type { Page } from "../../protocol/api";
import type { HostedPlayer, ModeratedPlayer } from "../../protocol/console";
import { Check, Input } from "../../ui/forms/Form";
import { Net } from "../../ui/Payout";
import { Empty, Loaded } from "../../ui/States";

const PLAYERS_SHOWN = 100;

function PlayerRow({ player, onOpen }: { player: ModeratedPlayer | HostedPlayer; onOpen: () => void }) {
  return (
    <button type="button" class="console-player" aria-haspopup="dialog" onClick={onOpen}>
      <span>
        <b>
          <bdi>{player.name}</bdi>
        </b>{" "}
        <span class="soft">#{player.tag}</span>
        <span class="console-badges">
          {player.here && <span data-tone="open">{t("here")}</span>}
          {player.muted && <span data-tone="paused">{t("muted")}</span>}
          {player.banned && <span data-tone="closed">{t("banned")}</span>}
        </span>
      </span>
      {"balance" in player && (
        <span class="number">
          {t("chips", { amount: chips(player.balance) })}
          <small>
            {t("tonight")} <Net amount={player.evening_net} />
          </small>
        </span>
      )}
    </button>
  );
}

interface Props<Player> {
  route: string;
  /** `children` draws the dialog of the player who has been opened. */
  children: (player: Player, reload: () => void, close: () => void) => ComponentChildren;
}

/** `PlayerList` shows a search of the players, for the host or a moderator. */
export function PlayerList<Player extends ModeratedPlayer>({ route, children }: Props<Player>) {
  const [search, setSearch] = useState("");
  const [here, setHere] = useState(false);
  const [opened, setOpened] = useState<Player>();
  const found = usePolled<Page<Player>>(
    `${route}?limit=${PLAYERS_SHOWN}&here=${here}&search=${encodeURIComponent(search)}`,
  );
  // The last list stays up while the next letter's is on its way.
  const latest = useRef(found.data);
  if (found.data || found.failure) latest.current = found.data;
  return (
    <section class="panel">
      <h2 class="spoken">{t("players")}</h2>
      <div class="form console-search">
        <Input
          label={t("search")}
          type="search"
          maxLength={100}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Check label={t("onlyHere")} checked={here} onChange={() => setHere(!here)} />
      </div>
      <Loaded answer={{ ...found, data: latest.current }}>
        {({ items, next }) => (
          <>
            {!items.length && <Empty>{t(search || here ? "noMatch" : "nobody")}</Empty>}
            <ul class="rows">
              {items.map((player) => (
                <li key={player.id}>
                  <PlayerRow player={player} onOpen={() => setOpened(player)} />
                </li>
              ))}
            </ul>
            {next && <p class="soft">{t("newest", { count: items.length })}</p>}
          </>
        )}
      </Loaded>
      {opened && children(opened, found.reload, () => setOpened(undefined))}
    </section>
  );
}
