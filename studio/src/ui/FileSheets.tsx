import { Download, FileClock, FileText, FolderOpen, Link, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { engine, schema } from "../engine/connect";
import { Conflict } from "../engine/engine";
import { onSite } from "../engine/where";
import { current } from "../state/document";
import { type Draft, discard, drafts } from "../state/drafts";
import { openFiles, openSaved, showDraft, stem } from "../state/files";
import { linkTo } from "../state/links";
import { downloadRecipe, save } from "../state/saving";
import { complain, lost, wordsForAction } from "../state/trouble";
import { shellWord } from "../view/command";
import { Button, FileButton } from "./controls";
import { Problem } from "./Notices";
import { closeSheet, Sheet } from "./Sheet";

/** So that "take 2" comes before "take 10". */
const BY_NAME = new Intl.Collator(undefined, { numeric: true }).compare;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function Drafts({ label, list }: { label: string; list: Draft[] }) {
  return (
    <ol class="drafts" aria-label={label}>
      {list.map((draft) => (
        <li key={draft.key}>
          <button type="button" class="button quiet" onClick={() => showDraft(draft).finally(closeSheet)}>
            <FileClock size={15} aria-hidden="true" />
            <span>{draft.name}</span>
            <small>{WHEN.format(draft.at)}</small>
          </button>
          {!draft.setAside && (
            <Button bare label={`Discard ${draft.name}`} icon={Trash2} onClick={() => discard(draft)} />
          )}
        </li>
      ))}
    </ol>
  );
}

export function OpenSheet() {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => void engine.list().then((found) => setNames(found.sort(BY_NAME)), complain), [lost.value]);
  const others = drafts().filter(
    ({ name, text }) => name !== current.value.name || text !== current.value.text,
  );
  const [unsaved, setAside] = [
    others.filter((each) => !each.setAside),
    others.filter((each) => each.setAside),
  ];
  const opening = (work: Promise<void>) => work.finally(closeSheet);
  return (
    <Sheet name="Open">
      <p class="summary">A recipe or a heightmap. You can also drop one anywhere on the page.</p>
      <FileButton
        look="primary"
        label="Choose a file…"
        icon={FolderOpen}
        onFiles={(files) => opening(openFiles(files))}
      />
      <div class="shelves">
        {unsaved.length > 0 && (
          <>
            <h3>Unsaved work</h3>
            <Drafts label="Unsaved work" list={unsaved} />
          </>
        )}
        {names.length > 0 && <h3>In the workspace</h3>}
        <div class="list">
          {names.map((name) => (
            <Button
              key={name}
              look="quiet"
              label={name}
              hint={name}
              icon={FileText}
              onClick={() => opening(openSaved(name))}
            />
          ))}
        </div>
        {setAside.length > 0 && (
          <details>
            <summary>Undone, discarded or replaced</summary>
            <Drafts label="Set aside" list={setAside} />
          </details>
        )}
      </div>
    </Sheet>
  );
}

/** `more` gives what follows the form, from the file's name and the means to show a failure or none. */
export function SaveForm({
  onSaved,
  more,
}: {
  onSaved?: () => void;
  more?: (file: string, report: (error?: unknown) => void) => ComponentChildren;
}) {
  const [name, setName] = useState(`${stem(current.value.name)}.toml`);
  const [failure, setFailure] = useState<{ words: string | null; conflict: boolean } | null>(null);
  const report = (error?: unknown) =>
    setFailure(error ? { words: wordsForAction(error), conflict: error instanceof Conflict } : null);
  useEffect(() => {
    if (!lost.value) setFailure(null);
  }, [lost.value]);
  const file = /\.toml$/i.test(name) ? name : `${name}.toml`;
  const attempt = (replace: boolean) => save(file, replace).then(onSaved, report);
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(false);
        }}
      >
        <input
          type="text"
          aria-label="File name"
          required
          value={name}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setFailure(null);
          }}
        />
        <button type="submit" class="button primary">
          Save
        </button>
      </form>
      <Problem text={failure?.words ?? null}>
        {failure?.conflict && <Button label="Replace it" onClick={() => attempt(true)} />}
      </Problem>
      {more?.(file, report)}
    </>
  );
}

function Share({ file, report }: { file: string; report: (error?: unknown) => void }) {
  const [link, setLink] = useState<string>();
  const [copied, setCopied] = useState(false);
  useEffect(() => setLink(undefined), [file]);
  const share = async () => {
    const made = await linkTo({ name: file, text: current.value.text });
    setLink(made);
    // There is no clipboard over plain HTTP.
    setCopied(
      await navigator.clipboard?.writeText(made).then(
        () => true,
        () => false,
      ),
    );
  };
  return (
    <>
      <Button
        look="quiet"
        label="Share it as a link"
        icon={Link}
        onClick={() => share().then(() => report(), report)}
      />
      {link && (
        <>
          <input
            type="text"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <output class="summary">
            {copied ? "Copied." : "Copy this."} The link holds the whole recipe.
          </output>
        </>
      )}
    </>
  );
}

export function SaveSheet() {
  return (
    <Sheet name="Save the recipe">
      <p class="summary">
        Into {onSite ? "this browser's storage" : <code>{schema.workspace}</code>}, with a copy of any file
        that you dropped or painted for it.
      </p>
      <SaveForm
        onSaved={closeSheet}
        more={(file, report) => (
          <>
            <p class="summary">
              {onSite ? (
                "A browser may clear its storage, so download what you want to keep."
              ) : (
                <>
                  The command runs it with <code>hogback run {shellWord(file)}</code>.
                </>
              )}
            </p>
            <Button
              look="quiet"
              label="Download it instead"
              icon={Download}
              onClick={() => downloadRecipe(file).then(() => report(), report)}
            />
            {onSite && <Share file={file} report={report} />}
          </>
        )}
      />
    </Sheet>
  );
}
