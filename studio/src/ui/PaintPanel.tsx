import { ImageUp, Mountain, Sprout } from "lucide-preact";
import { BRUSHES, drawSea } from "../paint/brushes";
import { drawStarter } from "../paint/starter";
import * as painting from "../state/painting";
import { Button, FileButton, Slider, set } from "./controls";
import { LayerPicture } from "./Pictures";
import { Prose, title } from "./words";

export function PaintPanel() {
  const brush = painting.brush.value;
  const waters = painting.understood.value;
  const resize = (size: number) =>
    set(painting.brushSizes)({ ...painting.brushSizes.value, [brush.name]: size });
  const pick = (name: string) => {
    painting.brushName.value = name;
    painting.paintView.value = "painting";
  };
  return (
    <>
      <header class="panel-head">
        <h2>Paint a map</h2>
        <p class="summary">Draw a coast, a few rivers and the mountains. Hogback grows the rest.</p>
      </header>
      <div class="panel-body padded">
        <fieldset class="brushes" aria-label="Brush">
          {BRUSHES.map(({ name, colour }) => (
            <button key={name} type="button" aria-pressed={name === brush.name} onClick={() => pick(name)}>
              <i class={name} style={{ color: colour }} />
              {title(name)}
            </button>
          ))}
        </fieldset>
        <p class="summary">{brush.help}</p>
        <Slider
          label="Brush size"
          unit="px"
          range={brush.sizes}
          step={1}
          value={painting.brushSize.value}
          onInput={resize}
        />
        <h3>Start from</h3>
        <div class="chips">
          <Button label="An island" onClick={() => painting.repaint(drawStarter)} />
          <Button label="Open sea" onClick={() => painting.repaint(drawSea)} />
          <FileButton
            label="A picture…"
            icon={ImageUp}
            onFiles={async ([file]) => file && painting.openPicture(file)}
          />
        </div>
        <h3>What was understood</h3>
        {waters && <LayerPicture layer={waters} label="What was understood, in small" />}
        {waters?.notes.map((note) => (
          <p key={note} class="summary">
            <Prose text={note} />
          </p>
        ))}
      </div>
      <footer class="panel-foot">
        <Button look="primary" label="Grow rivers" icon={Sprout} onClick={painting.growRivers} />
        <Button look="quiet" label="See it in 3D" icon={Mountain} onClick={painting.seeLand} />
      </footer>
    </>
  );
}
