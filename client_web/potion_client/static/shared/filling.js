// How full the class's cauldron looks. Each time that it is full it gives a star, and begins again.

// The first fillings are small, so that three children earn stars too. They do not go by the size of the class,
// or a latecomer would lower the brew.
const FIRST_FILLING = 10;
const LARGEST_FILLING = 50;

/** @param {number} count the class's right sums in this lesson */
export function fillingOf(count) {
  let [stars, left, size] = [0, count, FIRST_FILLING];
  while (left >= size) {
    [stars, left] = [stars + 1, left - size];
    size = Math.min(LARGEST_FILLING, size + FIRST_FILLING);
  }
  return { stars, level: left / size };
}
