import type { DollyComponent } from "./dolly.ts";
import type { PathFollowerComponent } from "./path-follower.ts";
import type { PathLinkComponent } from "./path-link.ts";
import type { PathMarkerComponent } from "./path-marker.ts";
import type { PathTrailerComponent } from "./path-trailer.ts";
import type { SplinePlugin } from "./plugin.ts";
import type { SplinePathComponent } from "./spline-path.ts";
import type { TweenComponent } from "./tween.ts";

export interface PathComponents {
  readonly SplinePath: SplinePathComponent;
  readonly PathFollower: PathFollowerComponent;
  readonly PathMarker: PathMarkerComponent;
  readonly PathLink: PathLinkComponent;
  readonly PathTrailer: PathTrailerComponent;
  readonly Dolly: DollyComponent;
}

/** One world's components. Their arrays are replaced as they grow, so don't keep an array. */
export interface SplineComponents extends PathComponents {
  readonly Tween: TweenComponent;
  /** The components to hand to bitecs's serializers, beside your own. */
  readonly saved: object[];
  /** The `saved` list that opens a save which was made with only these of the world's plugins. */
  readonly savedWith: (plugins: readonly SplinePlugin[]) => object[];
  /** Stops watching the world and frees the caches. The world may then be set up again. */
  readonly dispose: () => void;
}
