import { ImageUp, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { engine, schema } from "../engine/connect";
import type { RecipeText } from "../engine/engine";
import { missingFile, readRecipe, takesHeightmap } from "../recipe/model";
import { current, recipe } from "../state/document";
import { fileName, openBuiltIn } from "../state/files";
import { starterCanvas } from "../state/painting";
import { work } from "../state/runner";
import { galleryOpen, mode } from "../state/session";
import { complain, reportAction } from "../state/trouble";
import { pictureOverlay } from "../view/colours";
import type { Overlay } from "../view/top";
import { Button, set } from "./controls";
import { Picture } from "./Pictures";
import { Prose, title } from "./words";

/** Those that make land from nothing come first, led by the one that the studio opens with. */
const CARDS = schema.recipes
  .map((each) => {
    const read = readRecipe(each.text, schema.passes);
    return {
      ...each,
      description: read.description,
      lacks: missingFile(read),
      takesFile: takesHeightmap(read),
    };
  })
  .sort(
    (a, b) =>
      Number(b.name === "valley") - Number(a.name === "valley") || Number(!b.lacks) - Number(!a.lacks),
  );

const pictures = new Map<string, Overlay>();

function starterPicture(): Overlay {
  const canvas = starterCanvas();
  const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
    0,
    0,
    canvas.width,
    canvas.height,
  );
  return { columns: canvas.width, rows: canvas.height, rgba: new Uint8Array(data.buffer), shaded: true };
}

/** One at a time, and only while the land on screen is up to date, which matters more. */
function usePictures(): void {
  const [, setCount] = useState(0);
  const ready = work.value === null;
  useEffect(() => {
    const request = new AbortController();
    const fetchAll = async () => {
      for (const { name, lacks } of CARDS.filter((card) => !pictures.has(card.name))) {
        if (lacks === "painting") pictures.set(name, starterPicture());
        else if (!lacks) pictures.set(name, pictureOverlay(await engine.thumbnail(name, request)));
        setCount(pictures.size);
      }
    };
    if (ready) fetchAll().catch(complain);
    return () => request.abort();
  }, [ready]);
}

export function Gallery() {
  usePictures();
  const { file } = recipe.value.terrain;
  const [onFile, setOnFile] = useState(true);
  const name = fileName(String(file));
  // Only these keep the heightmap's shape, so the switch must not seem to apply to the rest.
  const cards = file && onFile ? CARDS.filter((card) => card.takesFile) : CARDS;
  const choose = async (card: RecipeText, paints: boolean) => {
    await openBuiltIn(card, onFile);
    galleryOpen.value = false;
    if (paints) mode.value = "paint";
  };
  return (
    <section class="gallery glass" aria-label="Gallery">
      <header>
        <h2>Start from a recipe</h2>
        {file ? (
          <label>
            <input type="checkbox" class="switch" checked={onFile} onChange={() => setOnFile(!onFile)} /> Run
            it on {name}
          </label>
        ) : (
          <span>or drop a heightmap anywhere</span>
        )}
        {cards !== CARDS && <span>Switch it off for the recipes that make their own land.</span>}
        <Button bare label="Close the gallery" icon={X} onClick={() => set(galleryOpen)(false)} />
      </header>
      <div class="cards" onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}>
        {cards.map((card) => {
          const pixels = pictures.get(card.name);
          return (
            <button
              key={card.name}
              type="button"
              class="card"
              aria-label={title(card.name)}
              aria-current={card.name === current.value.name}
              title={card.description}
              onClick={() => choose(card, card.lacks === "painting").catch(reportAction)}
            >
              <span class={`thumb ${pixels || card.lacks ? "" : "waiting"}`}>
                {pixels ? (
                  <Picture pixels={pixels} label={`A picture of ${card.name}`} />
                ) : (
                  card.lacks && <ImageUp size={26} aria-hidden="true" />
                )}
              </span>
              <b>{title(card.name)}</b>
              <small>
                <Prose text={card.description} />
              </small>
            </button>
          );
        })}
      </div>
    </section>
  );
}
