#version 450
// Copies one picture of an atlas to a rectangle of the target, at any scale.

layout(push_constant) uniform Constants {
  vec2 targetLow, targetSize;  // These are in the target's pixels,
  vec2 atlasLow, atlasSize;    // and these in the atlas's.
};
layout(binding = 0) uniform sampler2D atlas;
layout(location = 0) out vec4 color;

void main() {
  // The clamp keeps the next picture from bleeding in.
  vec2 texel = clamp((gl_FragCoord.xy - targetLow) / targetSize * atlasSize, vec2(0.5), atlasSize - 0.5);
  color = textureLod(atlas, (atlasLow + texel) / textureSize(atlas, 0), 0);
}
