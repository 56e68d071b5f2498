import { Crosshair, ImageUp, Mountain, Sprout } from "lucide-preact";
import { BRUSHES } from "../paint/brushes";
import { drawStarter } from "../paint/starter";
import * as painting from "../state/painting";
import { inStudioWords } from "../state/wording";
import { Button, FileButton, Slider, set } from "./controls";
import { LayerPicture } from "./Pictures";
import { PaintedWidth } from "./StartFields";
import { Prose, title } from "./words";

export function PaintPanel() {
  const brush = painting.brush.value;
  const waters = painting.understood.value;
  const resize = (size: number) =>
    set(painting.brushSizes)({ ...painting.brushSizes.value, [brush.name]: size });
  const pick = (name: string) => {
    painting.brushName.value = name;
    painting.paintView.value = "painting";
    painting.pointing.value = false;
  };
  const pointing = painting.pointing.value;
  const point = () => {
    painting.paintView.value = "painting";
    painting.pointing.value = !pointing;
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
            <button
              key={name}
              type="button"
              aria-pressed={name === brush.name && !pointing}
              onClick={() => pick(name)}
            >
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
        <PaintedWidth />
        <h3>Start from</h3>
        <div class="chips">
          <Button label="An island" onClick={() => painting.repaint(drawStarter)} />
          <Button label="Open sea" onClick={painting.startFromSea} />
          <FileButton label="A picture…" icon={ImageUp} onFiles={(files) => painting.openPicture(...files)} />
        </div>
        <h3>What was understood</h3>
        <div class="chips">
          <Button
            label="Point at the sea"
            icon={Crosshair}
            hint="Where the map was misread, click a place that is sea"
            pressed={pointing}
            onClick={point}
          />
          {painting.seaPoints.value.length > 0 && (
            <Button label="Forget the points" onClick={painting.forgetSeaPoints} />
          )}
        </div>
        {painting.blank.value && <p class="summary">Only sea so far. Paint some land to begin.</p>}
        {waters && <LayerPicture layer={waters} label="What was understood, in small" />}
        {waters?.notes.map((note) => (
          <p key={note} class="summary">
            <Prose text={inStudioWords(note)} />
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
