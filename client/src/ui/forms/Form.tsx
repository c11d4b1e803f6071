import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { t } from "../../locales/en/common";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { Problem, useTask } from "./Task";

interface FormProps {
  action: string;
  danger?: boolean;
  /** A failure is shown, and what was typed stays. */
  submit: (fields: FormData) => Promise<unknown>;
  onCancel?: () => void;
  /** `dismiss` replaces the label "Cancel", where that could be taken for the action. */
  dismiss?: string;
  children?: ComponentChildren;
}

export function Form({ action, danger, submit, onCancel, dismiss, children }: FormProps) {
  const task = useTask();
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        task.run(() => submit(fields));
      }}
    >
      {children}
      <div class="form-foot">
        <Problem problem={task.problem} />
        <div class="form-buttons">
          {onCancel && <Button onClick={onCancel}>{dismiss ?? t("cancel")}</Button>}
          <Button type="submit" kind={danger ? "danger" : "primary"} aria-disabled={task.busy}>
            {action}
          </Button>
        </div>
      </div>
    </form>
  );
}

type DialogProps = Omit<FormProps, "onCancel"> & { title: string; onClose: () => void };

/** `FormDialog` shows a question or a form in a dialog, which closes once `submit` has succeeded. */
export function FormDialog({ title, onClose, submit, ...form }: DialogProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form {...form} submit={(fields) => submit(fields).then(onClose)} onCancel={onClose} />
    </Dialog>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

interface FieldProps extends Labelled {
  /** `children` draws the control, which takes the attributes that tie it to its label and hint. */
  children: (control: { id: string; "aria-describedby"?: string }) => ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** `Input` is a labelled box to type in. The browser offers nothing for it unless `autocomplete` is given. */
export function Input({ label, hint, ...input }: Labelled & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input autocomplete="off" {...control} {...input} />}
    </Field>
  );
}

interface SelectProps<Value> extends Labelled {
  name?: string;
  options: readonly Value[];
  /** `word` gives an option's text. */
  word: (option: Value) => string;
  value?: Value;
  onChoose?: (option: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { label, hint, options, word, onChoose, ...select } = props;
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          {...select}
          onInput={(event) => onChoose?.(options[event.currentTarget.selectedIndex] as Value)}
        >
          {options.map((option) => (
            <option key={option} value={option}>
              {word(option)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckProps extends Labelled {
  name?: string;
  value?: string;
  checked?: boolean;
  defaultChecked?: boolean;
  onChange?: () => void;
}

export function Check({ label, hint, ...box }: CheckProps) {
  const id = useId();
  return (
    <div class="check">
      <input id={id} type="checkbox" aria-describedby={hint && `${id}-hint`} {...box} />
      <label for={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
