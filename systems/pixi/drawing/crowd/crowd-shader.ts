/*
 * Each vertex looks up its corner of its frame in a table: a texture with one texel for x and y, and the
 * next for u and v. With four channels, some releases of Pixi would premultiply three by the last.
 */
import {
  BufferImageSource,
  GlProgram,
  GpuProgram,
  Shader,
  type Texture,
  type TextureSource,
} from "pixi.js";

/** Corners in a row of the table. */
const ROW = 256;

const GLSL_VERTEX = `#version 300 es
  in float aCorner;
  in float aX;
  in float aY;
  in float aAngle;
  in float aFrame;
  in float aScale;
  in vec4 aTint;
  in float aShown;
  uniform mat3 uProjectionMatrix;
  uniform mat3 uWorldTransformMatrix;
  uniform vec4 uWorldColorAlpha;
  uniform mat3 uTransformMatrix;
  uniform vec4 uColor;
  uniform highp sampler2D uCorners;
  out vec2 vUV;
  out vec4 vColor;

  void main() {
    float lastFrame = texelFetch(uCorners, ivec2(0), 0).x;
    int index = 1 + 4 * int(aFrame > 0.0 ? min(aFrame, lastFrame) : 0.0) + int(aCorner);
    ivec2 texel = ivec2(2 * (index % ${ROW}), index / ${ROW});
    vec2 corner = texelFetch(uCorners, texel, 0).xy;
    mat2 turn = mat2(cos(aAngle), sin(aAngle), -sin(aAngle), cos(aAngle));
    vec3 local = vec3(vec2(aX, aY) + turn * corner * aScale, 1.0);
    vec3 clip = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * local;
    gl_Position = vec4(aShown > 0.0 ? clip.xy : vec2(2.0), 0.0, 1.0);
    vUV = texelFetch(uCorners, texel + ivec2(1, 0), 0).xy;
    vColor = vec4(aTint.bgr, 1.0) * uColor * uWorldColorAlpha;
  }`;

const GLSL_FRAGMENT = `#version 300 es
  in vec2 vUV;
  in vec4 vColor;
  uniform sampler2D uAtlas;
  out vec4 finalColor;

  void main() {
    finalColor = texture(uAtlas, vUV) * vColor;
  }`;

// Pixi binds the first two groups itself, and knows them by their names.
const WGSL = `
  struct GlobalUniforms {
    uProjectionMatrix: mat3x3<f32>,
    uWorldTransformMatrix: mat3x3<f32>,
    uWorldColorAlpha: vec4<f32>,
    uResolution: vec2<f32>,
  }
  struct LocalUniforms {
    uTransformMatrix: mat3x3<f32>,
    uColor: vec4<f32>,
    uRound: f32,
  }
  struct Vertex {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
  }
  @group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
  @group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
  @group(2) @binding(0) var uAtlas: texture_2d<f32>;
  @group(2) @binding(1) var uSampler: sampler;
  @group(2) @binding(2) var uCorners: texture_2d<f32>;

  @vertex
  fn vertexMain(
    @location(0) aCorner: f32,
    @location(1) aX: f32,
    @location(2) aY: f32,
    @location(3) aAngle: f32,
    @location(4) aFrame: f32,
    @location(5) aScale: f32,
    @location(6) aTint: vec4<f32>,
    @location(7) aShown: f32,
  ) -> Vertex {
    let lastFrame = textureLoad(uCorners, vec2(0), 0).x;
    let index = 1 + 4 * i32(select(0.0, min(aFrame, lastFrame), aFrame > 0.0)) + i32(aCorner);
    let texel = vec2(2 * (index % ${ROW}), index / ${ROW});
    let corner = textureLoad(uCorners, texel, 0).xy;
    let uv = textureLoad(uCorners, texel + vec2(1, 0), 0).xy;
    let turn = mat2x2(cos(aAngle), sin(aAngle), -sin(aAngle), cos(aAngle));
    let local = vec3(vec2(aX, aY) + turn * corner * aScale, 1.0);
    let view = globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix;
    let clip = view * localUniforms.uTransformMatrix * local;
    let color = vec4(aTint.bgr, 1.0) * localUniforms.uColor * globalUniforms.uWorldColorAlpha;
    return Vertex(vec4(select(vec2(2.0), clip.xy, aShown > 0.0), 0.0, 1.0), uv, color);
  }

  @fragment
  fn fragmentMain(@location(0) uv: vec2<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSample(uAtlas, uSampler, uv) * color;
  }`;

/** The index of the last frame, and then four corners for each frame, clockwise from the top left. */
export function cornerTable(textures: readonly Texture[]): Float32Array {
  const table = new Float32Array(4 * ROW * Math.ceil((1 + 4 * textures.length) / ROW));
  table[0] = textures.length - 1;
  textures.forEach(({ orig, trim, uvs, defaultAnchor = { x: 0.5, y: 0.5 } }, frame) => {
    const left = (trim?.x ?? 0) - defaultAnchor.x * orig.width;
    const top = (trim?.y ?? 0) - defaultAnchor.y * orig.height;
    const right = left + (trim ?? orig).width;
    const bottom = top + (trim ?? orig).height;
    const corners = [
      [left, top, uvs.x0, uvs.y0],
      [right, top, uvs.x1, uvs.y1],
      [right, bottom, uvs.x2, uvs.y2],
      [left, bottom, uvs.x3, uvs.y3],
    ];
    table.set(corners.flat(), 4 + 16 * frame);
  });
  return table;
}

export function cornerSource(table: Float32Array): TextureSource {
  return new BufferImageSource({
    resource: table,
    width: 2 * ROW,
    height: table.length / (4 * ROW),
    format: "rg32float",
    scaleMode: "nearest",
    alphaMode: "no-premultiply-alpha",
  });
}

export function crowdShader(atlas: TextureSource, corners: TextureSource): Shader {
  const name = "follower-crowd";
  const gpuProgram = GpuProgram.from({
    name,
    vertex: { source: WGSL, entryPoint: "vertexMain" },
    fragment: { source: WGSL, entryPoint: "fragmentMain" },
  });
  // Pixi takes every texture for one that can be filtered, which one of 32-bit floats can't.
  gpuProgram.gpuLayout[2][2].texture!.sampleType = "unfilterable-float";
  return new Shader({
    glProgram: GlProgram.from({ name, vertex: GLSL_VERTEX, fragment: GLSL_FRAGMENT }),
    gpuProgram,
    resources: { uAtlas: atlas, uSampler: atlas.style, uCorners: corners },
  });
}
