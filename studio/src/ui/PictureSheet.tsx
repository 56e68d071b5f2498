import { Check, Copy, Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { onSite } from "../engine/where";
import { mistake } from "../state/document";
import { command, runnable, savePicture } from "../state/picture";
import { shot } from "../state/placing";
import { problem, shown } from "../state/runner";
import { mode } from "../state/session";
import { wordsForAction } from "../state/trouble";
import { Button } from "./controls";
import { SaveForm } from "./FileSheets";
import { Problem } from "./Notices";
import { Sheet } from "./Sheet";

function Command() {
  const [copied, setCopied] = useState<string>();
  const [failure, setFailure] = useState<string | null>(null);
  const text = command.value;
  const note = (words: string) => <p class="summary">{words}</p>;
  if (onSite)
    return note("A browser cannot do that. Hogback's download for your system can, from the same view.");
  if (mode.value !== "recipe") return note("A command needs a recipe. Choose Keep this land first.");
  if (mistake.value || problem.value) return note("A command needs a recipe that runs. Mend this one first.");
  if (!text) return note("A command needs the 3D view, which places its camera.");
  if (!runnable.value) {
    return (
      <>
        {note("A command runs a file, so save the recipe first.")}
        <SaveForm />
      </>
    );
  }
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      setFailure("the browser did not allow copying; select the command and copy it yourself");
    }
  };
  const stretch = shot.value?.stretch ?? 1;
  return (
    <>
      <code class="command">{text}</code>
      {stretch > 1 &&
        note(`It draws true heights, which this view stretches by ${stretch}. Light sets that.`)}
      <Button label="Copy command" icon={copied === text ? Check : Copy} onClick={copy} />
      {copied === text && <output class="summary">Copied.</output>}
      <Problem text={copied === text ? null : failure} />
    </>
  );
}

export function PictureSheet() {
  const [failure, setFailure] = useState<string | null>(null);
  const save = () =>
    savePicture().then(
      () => setFailure(null),
      (error) => setFailure(wordsForAction(error)),
    );
  const preview = mode.value === "recipe" && shown.value?.result.preview;
  return (
    <Sheet name="Picture of this view" wide>
      <p class="summary">
        A PNG of the land as it is on screen, without handles or names.
        {preview && " So far that is only a preview."}
      </p>
      <Button look="primary" label="Save picture" icon={Download} onClick={save} />
      <Problem text={failure} />
      <h3>Ray traced</h3>
      <Command />
    </Sheet>
  );
}
