// A rule table as a tree: see RuleTree in sim/rules/rule_tree.hpp. The generated file has kRoot, and kInputs, the
// cells of the 3x3 block that the tree asks about.

#include "generated/tree.glsl"

layout(binding = 7) restrict readonly buffer Tree { uint tree[]; };
