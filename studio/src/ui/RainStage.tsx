import { Box } from "lucide-preact";
import { catchingUp, experiment, making, rainIn3d, rainView, shower } from "../state/rain";
import { pictureOverlay } from "../view/colours";
import { Choices, set, Toggle } from "./controls";
import { Picture, Ramp } from "./Pictures";
import { ViewTools } from "./View";
import { amount } from "./words";

function RainMap() {
  return (
    shower.value && <Picture pixels={pictureOverlay(shower.value.picture)} label="The land under the rain" />
  );
}

function RainLegend() {
  const { low = 0, high = 0 } = shower.value?.land ?? {};
  return (
    <figure class="legend glass" aria-label="Legend">
      {rainView.value === "height" ? (
        <Ramp stops={["#000", "#fff"]} marks={[amount(low, "m"), amount(high, "m")]} />
      ) : (
        <Ramp
          stops={["#aa2424", "#ec9c6e", "#f4f2ec", "#70aad6", "#184ea0"]}
          marks={["Worn away", "Laid down"]}
        />
      )}
    </figure>
  );
}

export function RainStage() {
  const chosen = experiment.value;
  return (
    <div class={rainIn3d.value ? "" : "table"} aria-busy={making.value || catchingUp.value}>
      {!rainIn3d.value && <RainMap />}
      {(making.value || (chosen && shower.value)) && (
        <output class="status glass" aria-label="What to watch">
          {chosen && !making.value ? `${chosen.name}. ${chosen.watch}` : "Making the land"}
        </output>
      )}
      {rainView.value !== "relief" && shower.value && <RainLegend />}
      <div class="dock glass">
        <Choices
          label="Show"
          options={[
            ["relief", "Shaded relief"],
            ["height", "Height"],
            ["sediment", "Sediment moved"],
          ]}
          value={rainView.value}
          onChange={set(rainView)}
        />
        <Toggle look="quiet" label="3D" icon={Box} state={rainIn3d} />
        {rainIn3d.value && <ViewTools />}
      </div>
    </div>
  );
}
