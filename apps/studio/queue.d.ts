/** A picture or a video in the render queue. A picture has 0 `frames`, and 0 is also no `dpi` or an unknown time. */
interface QueuedJob extends Record<"width" | "height" | "frames" | "dpi" | "share" | "seconds_left", number> {
  id: string;
  /** One that is blocked is rendered, but a file is in its way. */
  state: "waiting" | "paused" | "blocked" | "failed" | "cancelled" | "done" | "damaged";
  path: string;
  name: string;
  /** In milliseconds since 1970. */
  ended: number;
  /** Whether it saves its samples or frames as it goes. */
  keeps: boolean;
  working: boolean;
  /** Of one that is done: what has become of its file. */
  error: string;
}

type JobAction = "pause" | "resume" | "cancel" | "retry" | "restart" | "replace" | "keep_both" | "remove";
