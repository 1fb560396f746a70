// The count-in beeps. They use the audio clock, because timeouts are late by more than a frame.

export const BEEPS = 5;
export const SPACING_MILLISECONDS = 500;
const BEEP_SECONDS = 0.08;
/** An output that has just woken reports its delay wrongly at first. */
const SETTLING_MILLISECONDS = 700;

export class Beeper {
  /** @type {AudioContext | null} */
  #context = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.#context?.close());
  }

  /** @param {AudioContext} context @param {number} frequency @param {number} gain */
  #tone(context, frequency, gain) {
    const tone = new OscillatorNode(context, { frequency });
    tone.connect(new GainNode(context, { gain })).connect(context.destination);
    return tone;
  }

  /** Browsers allow sound only from a click or a key, so call this in each. */
  wake() {
    if (!this.#context) {
      // An iPhone would otherwise obey its mute switch.
      if ("audioSession" in navigator)
        Object.assign(Object(navigator.audioSession), { type: "playback" });
      this.#context = new AudioContext();
      // A tone too low and faint to hear keeps speakers from sleeping through the first beep.
      this.#tone(this.#context, 20, 0.001).start();
    }
    this.#context.resume().catch(() => {});
    return this.#context;
  }

  /**
   * Schedules the beeps, and returns whether there will be sound.
   * @param {number} last When the last beep is to be heard, on the clock of `performance`.
   * @param {AbortSignal} signal Silences the beeps.
   */
  async countIn(last, signal) {
    const context = this.wake();
    await new Promise((resume) => setTimeout(resume, SETTLING_MILLISECONDS));
    // This pair of clocks allows for the output's own delay.
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    if (signal.aborted || !performanceTime) return false;
    const tones = Array.from({ length: BEEPS }, (_, before) => {
      const at = contextTime + (last - before * SPACING_MILLISECONDS - performanceTime) / 1000;
      const tone = this.#tone(context, before === 0 ? 1320 : 880, 0.4);
      tone.start(at);
      tone.stop(at + BEEP_SECONDS);
      return tone;
    });
    signal.addEventListener("abort", () => tones.forEach((tone) => tone.disconnect()));
    return true;
  }
}
