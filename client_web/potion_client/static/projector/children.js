// Who is in the class.

/**
 * In the order in which they joined, with both children of a pair.
 * @param {import("../shared/messages.js").ProjectorView} room
 */
export const childrenAt = (room) =>
  room.tables
    .flatMap((view) => view.players)
    .filter((seat) => !seat.bot)
    .sort((a, b) => a.id - b.id)
    .flatMap(({ id, name, picture, wears, partner }) => [
      { key: `${id}`, name, picture, wears },
      ...(partner ? [{ key: `${id} partner`, ...partner }] : []),
    ]);
