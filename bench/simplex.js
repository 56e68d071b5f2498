// The baseline for noise: fBm from npm's simplex-noise. It prints the least seconds of five runs.
// usage: node bench/simplex.js SIDE OCTAVES

import { createNoise2D } from "simplex-noise";

const [side, octaves] = process.argv.slice(2).map(Number);
const noise = createNoise2D();
const heights = new Float32Array(side * side);

function secondsToFill() {
  const began = performance.now();
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      let sum = 0;
      let frequency = 3 / side;
      let amplitude = 1;
      for (let octave = 0; octave < octaves; octave++) {
        sum += amplitude * noise(x * frequency, y * frequency);
        frequency *= 2;
        amplitude /= 2;
      }
      heights[y * side + x] = sum;
    }
  }
  return (performance.now() - began) / 1000;
}

console.log(Math.min(...Array.from({ length: 5 }, secondsToFill)));
