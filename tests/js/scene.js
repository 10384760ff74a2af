// Plays the scene of tests/bindings/record.c, in Node, a page or a worker.
export function play(hb, files) {
  const rules = [
    { a: "body", b: "body" },
    { a: "body", b: "solid", noStay: true },
  ];
  const world = new hb.World(hb.Table.load(files.table), rules, {
    map: hb.TileMap.load(files.map),
  });
  const bullets = new hb.Bullets(64, { angles: true });
  world.addSwarm("bullet", bullets);
  const actors = [];
  let printed = "";
  const actions = {
    add: (x, y, sweep) => actors.push(world.add("ship", x, y, { sweep: !!sweep })),
    move: (i, x, y) => actors[i].setPosition(x, y),
    pose: (i, angle, flip) => actors[i].setPose(angle, !!flip),
    walk: (i, dx, dy) => actors[i].walk("feet", dx, dy),
    bullet(i, x, y, angle) {
      [bullets.x[i], bullets.y[i], bullets.angle[i]] = [x, y, angle];
      bullets.count = Math.max(bullets.count, i + 1);
    },
    carve: (x, y) => world.map.carve(hb.circle(0, 0, 9), { x, y }),
    step() {
      for (const { type, rule, a, b } of world.step()) {
        printed += `${type} ${rules.indexOf(rule)} ${a.actor?.slot ?? -1} ${a.bullet} ${b.actor?.slot ?? -1} ${b.bullet}\n`;
      }
      printed += `${world.hash().toString(16).padStart(16, "0")}\n`;
    },
  };
  for (const line of new TextDecoder().decode(files.scene).trim().split("\n")) {
    const [action, ...numbers] = line.split(" ");
    actions[action](...numbers.map(Number));
  }
  const snapshot = [...world.snapshot()];
  world.restore(files.middle);
  return { printed: `${printed}${world.hash().toString(16).padStart(16, "0")}\n`, snapshot };
}
