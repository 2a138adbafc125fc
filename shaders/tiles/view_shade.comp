#version 450
// Turns the texels of view_count.comp into bytes, four to a word. See View in sim/space/view.hpp.

layout(local_size_x = 128) in;
layout(push_constant) uniform Constants {
  uint wordCount;
  int level;
};
layout(binding = 2) restrict readonly buffer Texels { uvec4 texels[]; };
layout(binding = 3) restrict writeonly buffer Bytes { uint bytes[]; };

void main() {
  for (uint word = gl_GlobalInvocationID.x; word < wordCount; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
    uvec4 shade = texels[word];
    if (level > 0) {
      vec4 brightness = 255 * sqrt(vec4(shade)) * exp2(float(-level));
      shade = clamp(uvec4(brightness + 0.5), min(shade, 1), uvec4(255));
    }
    bytes[word] = shade.x | (shade.y << 8) | (shade.z << 16) | (shade.w << 24);
  }
}
