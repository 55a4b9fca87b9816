// Draws the game from above. Once the canvas is fitted, its units are metres.
import type { Vector } from "sandtable";
import type { Body } from "./body.js";
import type { Game } from "./game.js";
import { ahead, radians, type Box } from "./geometry.js";
import { moodOf } from "./moods.js";

const coneRays = 60;

export class View {
  private readonly pen: CanvasRenderingContext2D;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly game: Game,
  ) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser has no 2D canvas.");
    this.pen = pen;
  }

  placeUnder({ offsetX, offsetY }: MouseEvent): Vector {
    const pixel = { x: offsetX * devicePixelRatio, y: offsetY * devicePixelRatio };
    const { x, y } = this.pen.getTransform().inverse().transformPoint(pixel);
    return { x, y: 0, z: y };
  }

  draw(): void {
    const { game } = this;
    this.fit();
    this.drawFloor();
    for (const guard of game.guards) this.drawCone(guard);
    for (const { place, range, time } of game.ripples) {
      const age = game.now - time;
      this.circle(place, range * Math.sqrt(age));
      this.stroke(`rgb(255 255 255 / ${0.25 * (1 - age) ** 2})`, 0.06);
    }
    this.drawWalls();
    for (const body of game.bodies) this.drawBody(body);
    for (const body of game.bodies) if (body.actor.team) this.drawLabel(body);
  }

  private fit(): void {
    const { canvas, pen } = this;
    const { width, height, size } = this.game.terrain.level.cells;
    // Setting the size clears the canvas.
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    // A cell is whole pixels, so that no seam shows between two.
    const cell = Math.max(1, Math.floor(Math.min(canvas.width / width, canvas.height / height)));
    pen.translate((canvas.width - cell * width) >> 1, (canvas.height - cell * height) >> 1);
    pen.scale(cell / size, cell / size);
    pen.beginPath();
    pen.rect(0, 0, width * size, height * size);
    pen.clip();
    pen.lineJoin = "round";
  }

  private drawFloor(): void {
    const { terrain } = this.game;
    const { width, height, size } = terrain.level.cells;
    for (const slab of terrain.slabs) this.fillBox(slab, slab.material.colour);
    for (let z = 0; z < height * size; z += size) {
      for (let x = 0; x < width * size; x += size) {
        const light = terrain.painted("light", { x: x + size / 2, y: 0, z: z + size / 2 });
        this.pen.fillStyle = `rgb(7 10 28 / ${0.62 * (1 - light)})`;
        if (light < 1) this.pen.fillRect(x, z, size, size);
      }
    }
    for (const polygon of terrain.navmesh.polygons) {
      this.line([...polygon, ...polygon.slice(0, 1)]);
      this.stroke("rgb(94 234 212 / 6%)", 0.03);
    }
    for (const { from, to } of terrain.level.links.values()) {
      this.line([from, to]);
      this.stroke("rgb(199 155 255 / 60%)", 0.3);
    }
  }

  private drawWalls(): void {
    const { terrain } = this.game;
    const walls = terrain.slabs.filter(({ material }) => material.blocks_movement);
    for (const wall of walls) {
      const position = ahead(wall.position, -55, 0.25);
      this.fillBox({ ...wall, position }, "rgb(0 0 0 / 30%)");
    }
    for (const wall of walls) this.fillBox(wall, wall.material.colour);
    for (const door of terrain.level.doors.values()) {
      this.pen.globalAlpha = terrain.isOpen(door) ? 0.25 : 1;
      this.fillBox(door, door.locked ? "#ef6a5a" : "#fb923c");
    }
    this.pen.globalAlpha = 1;
  }

  private drawCone({ actor, position, facing, way }: Body): void {
    const { range = 0, angle = 0 } = actor.components.sight ?? {};
    const { colour } = moodOf(this.game.run, actor.number);
    const reach = this.game.terrain.rays("blocks_sight", position);
    const rim = Array.from({ length: coneRays + 1 }, (_, ray) => {
      const along = facing + angle * (ray / coneRays - 0.5);
      return ahead(position, along, Math.min(range, reach(along)));
    });
    const { x, z } = position;
    const glow = this.pen.createRadialGradient(x, z, 0, x, z, range);
    glow.addColorStop(0, `${colour}80`);
    glow.addColorStop(1, `${colour}18`);
    this.line([position, ...rim]);
    this.fill(glow);

    this.line([position, ...way]);
    this.pen.setLineDash([0.2, 0.2]);
    this.stroke(`${colour}a0`, 0.06);
    this.pen.setLineDash([]);
  }

  private drawBody({ actor, position, facing }: Body): void {
    const { appearance, slots } = actor.components;
    if (!appearance) return;
    const { shape, size } = appearance;
    const colour = this.game.bundle.teams.get(actor.team ?? "")?.colour ?? appearance.colour;
    if (shape === "box") {
      this.fillBox({ position: ahead(position, -55, 0.18), facing, size }, "rgb(0 0 0 / 30%)");
      this.fillBox({ position, facing, size }, colour);
      this.stroke("rgb(0 0 0 / 35%)", 0.06);
    } else if (slots) {
      this.circle(position, 0.22);
      this.stroke(`${colour}70`, 0.05);
    } else {
      this.circle(position, size.x * 0.6);
      this.fill(colour);
      this.stroke("#10131a", 0.07);
    }
    if (shape !== "character") return;
    this.line([0, 135, -135].map((corner) => ahead(position, facing + corner, 0.27)));
    this.fill("white");
  }

  private drawLabel({ actor, position }: Body): void {
    const { suspicion } = this.game.senses(actor.number);
    if (suspicion > 0) {
      this.pen.beginPath();
      this.pen.arc(position.x, position.z, 0.6, radians(-90), radians(360 * suspicion - 90));
      this.stroke(suspicion < 1 ? "#fbd24d" : "#ff5d5d", 0.13);
    }
    const { pen } = this;
    pen.save();
    pen.translate(position.x, position.z + 1.2);
    // Browsers lay out tiny fonts badly, so the text is large and the pen is small.
    pen.scale(1 / 25, 1 / 25);
    Object.assign(pen, {
      font: "600 12px system-ui, sans-serif",
      textAlign: "center",
      lineWidth: 3,
    });
    Object.assign(pen, { strokeStyle: "#10131ac0", fillStyle: "#eef1f6" });
    pen.strokeText(actor.name, 0, 0);
    pen.fillText(actor.name, 0, 0);
    pen.restore();
  }

  private line(points: readonly Vector[]): void {
    this.pen.beginPath();
    for (const { x, z } of points) this.pen.lineTo(x, z);
  }

  private circle({ x, z }: Vector, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(x, z, radius, 0, 2 * Math.PI);
  }

  private fillBox({ position, facing, size }: Box, colour: string): void {
    const { pen } = this;
    pen.save();
    pen.translate(position.x, position.z);
    pen.rotate(-radians(facing));
    pen.beginPath();
    pen.rect(-size.x / 2, -size.z / 2, size.x, size.z);
    pen.restore();
    this.fill(colour);
  }

  private fill(style: string | CanvasGradient): void {
    this.pen.fillStyle = style;
    this.pen.fill();
  }

  private stroke(style: string, width: number): void {
    this.pen.strokeStyle = style;
    this.pen.lineWidth = width;
    this.pen.stroke();
  }
}
