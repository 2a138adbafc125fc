// A cell is a byte: 0 if it is long dead, 1 if it is alive, and n if it died n - 1 generations ago. The dying states of
// a Generations rule are the first of those ages, and the rest draw the trail.
const uint kAlive = 1;

uint aged(uint cell) { return cell == 0 ? 0 : (cell + 1) & 255; }

uint stateOf(uint cell, uint states) { return cell < states ? cell : 0; }
