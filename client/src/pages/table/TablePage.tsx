import type { PageProps } from "../../routes";
import { useTable } from "../../state/store";
import { Hands } from "../../ui/Hands";
import { Shell } from "../../ui/Shell";

export default function TablePage({ params }: PageProps<"id">) {
  const table = useTable(params.id).shown.value;
  return (
    <Shell title={table?.name ?? params.id}>
      <Hands cards={table?.cards ?? []} />
    </Shell>
  );
}
