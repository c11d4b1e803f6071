import { useState } from "preact/hooks";
import { t } from "../../locales/en/consoleTables";
import { api } from "../../net/api";
import type { Answer } from "../../net/useAnswer";
import type { HostedTable, ScreenLink } from "../../protocol/console";
import { Copyable } from "../../ui/Copyable";
import { Form, Input } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";
import { Problem, useTask } from "../../ui/forms/Task";
import { Loaded } from "../../ui/States";
import { routeOf } from "./hosted";

/**
 * `Screens` shows the two ways to have a big screen follow this table's new codes, and the way to stop that.
 */
export function Screens({ table, link }: { table: HostedTable; link: Answer<ScreenLink> }) {
  const [done, setDone] = useState<"paired" | "unpaired">();
  const task = useTask();
  const route = `${routeOf(table)}/screens`;
  const pair = async (fields: FormData) => {
    setDone(undefined);
    await api(route, "POST", { code: fields.get("code") });
    setDone("paired");
  };
  const unpair = async () => {
    setDone(undefined);
    await api(route, "DELETE");
    link.reload();
    setDone("unpaired");
  };
  return (
    <div class="form">
      <Form action={t("pair")} submit={pair}>
        <Input
          label={t("screenCode")}
          hint={t("screenCodeWhy")}
          name="code"
          maxLength={100}
          autocapitalize="characters"
          spellcheck={false}
          required
        />
      </Form>
      <p class="good" role="status">
        {done && t(done)}
      </p>
      <Loaded answer={link}>{({ url }) => <Copyable label={t("screenLink")} value={url} />}</Loaded>
      <Offer kind="danger" action={t("unpair")} why={t("unpairWhy")} onClick={() => task.run(unpair)} />
      <Problem problem={task.problem} />
    </div>
  );
}
