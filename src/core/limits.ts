export const MAX_SPLINE_POINTS = 250_000;
export const MAX_COORDINATE = 1e12;
export const MAX_BEZIER_DEGREE = 10_000;
/** Points that one call returns, or that one file yields. */
export const MAX_OUTPUT_POINTS = 5_000_000;
export const MAX_FILE_BYTES: number = 64 * 1024 * 1024;
export const MAX_NESTING = 256;
/** Different attribute names on one spline. Each costs a number at every point. */
export const MAX_ATTRIBUTES = 128;
