import type { Cue } from "./cues";

const SILENT = 0.0001;

let audio: AudioContext | undefined;
let hiss: AudioBuffer;

/** Browsers allow sound only from a tap or a key press, so `unlock` must be called from one. */
export function unlock(): void {
  if (!audio && "AudioContext" in globalThis) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    hiss.getChannelData(0).set(Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1));
  }
  audio?.resume().catch(() => {});
}

/** `Strike` is one struck sound: a sine at `hertz`, or with `sharpness` a band of noise about it. */
type Strike = [startS: number, lengthS: number, volume: number, hertz: number, sharpness?: number];

const STRIKES: Record<Cue, Strike[]> = {
  chip: [
    [0, 0.04, 0.9, 3400, 6],
    [0, 0.05, 0.07, 2350],
    [0.055, 0.03, 0.6, 4300, 6],
    [0.055, 0.04, 0.04, 3100],
  ],
  card: [
    [0, 0.16, 0.22, 2600, 0.7],
    [0.09, 0.06, 0.45, 700, 1],
  ],
  turn: [[0, 0.07, 0.4, 1700, 1]],
  tick: [[0, 0.11, 0.12, 880]],
  bell: [
    [0, 0.9, 0.2, 1047],
    [0, 0.5, 0.06, 2620],
    [0.2, 1.1, 0.2, 1568],
  ],
  win: [
    [0, 0.35, 0.12, 659],
    [0.09, 0.35, 0.12, 831],
    [0.18, 0.35, 0.12, 988],
    [0.27, 0.9, 0.13, 1319],
  ],
};

/** `play` is silent until `unlock` has been called. Sounds are never queued for later. */
export function play(cue: Cue): void {
  if (audio?.state !== "running") return;
  for (const [startS, lengthS, volume, frequency, sharpness] of STRIKES[cue]) {
    const start = audio.currentTime + startS;
    const envelope = new GainNode(audio, { gain: SILENT });
    envelope.gain
      .setValueAtTime(SILENT, start)
      .exponentialRampToValueAtTime(volume, start + Math.min(0.01, lengthS / 12))
      .exponentialRampToValueAtTime(SILENT, start + lengthS);
    const source = sharpness
      ? new AudioBufferSourceNode(audio, { buffer: hiss })
      : new OscillatorNode(audio, { frequency });
    const voice = sharpness
      ? source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: sharpness }))
      : source;
    voice.connect(envelope).connect(audio.destination);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(start + lengthS);
  }
}
