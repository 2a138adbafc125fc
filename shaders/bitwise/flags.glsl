// A rule table can ask whether any cell nearby raises a flag: see FactoredTable in
// sim/engines/circuits/factored_table.hpp. The host defines FLAGS and FLAG_CELLS.

struct Flags {
  Cells planes[FLAGS];
};

// Returns where a flag is raised in column x of the 3x3 block, which is 0 in the west. Combining the rows first leaves
// only one word to shift each way. As in livesNext(), the two rows of a pair share an operation.
Cells flagInColumn(int x, Cells above, Cells level, Cells below, bool upperOfPair) {
  if ((FLAG_CELLS & (256 >> x)) == 0) above = Cells(0);
  if ((FLAG_CELLS & (32 >> x)) == 0) level = Cells(0);
  if ((FLAG_CELLS & (4 >> x)) == 0) below = Cells(0);
  return upperOfPair ? above | (level | below) : (above | level) | below;
}
