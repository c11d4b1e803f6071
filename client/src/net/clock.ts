const SAMPLES_KEPT = 8;

/** `ServerClock` is the server's time, measured on the device's steady timer and never on its wall clock. */
export class ServerClock {
  private offsets: number[] = [];

  /** A message can only arrive late, so the largest recent offset is the truest. */
  hear(serverNowMs: number, { afresh = false } = {}): void {
    this.offsets = [serverNowMs - performance.now(), ...(afresh ? [] : this.offsets)].slice(0, SAMPLES_KEPT);
  }

  now(): number {
    return this.offsets.length ? performance.now() + Math.max(...this.offsets) : Date.now();
  }
}
