import { personName } from "../i18n/wording";
import type { Person } from "../protocol/parts";
import "./PersonName.css";

/**
 * `PersonName` shows a name that cannot reorder the text around it. A namesake's tag stays in view when the
 * name is cut.
 */
export function PersonName({ person, company }: { person: Person; company: readonly Person[] }) {
  const name = personName(person);
  return (
    <span class="person" translate={false}>
      <bdi>{name}</bdi>
      {personName(person, company) !== name && <span class="person-tag"> #{person.tag}</span>}
    </span>
  );
}
