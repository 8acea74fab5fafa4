/**
 * @typedef {{ kind: string, name: string, id: string }} EventName
 * @typedef {{ nanos: number, omitted: number, cutNanos: number, typical?: Stretch & { of: number }, names: EventName[], details: string[], lanes: { label: string, member: number, events: number[] }[], unmeasured: number[][], path: number[] }} TimelineData
 * @typedef {{ lane: number, index: number }} Spot an event, or in the path's lane a stretch of the critical path
 * @typedef {{ id: string, shape?: string, spots: Spot[], lanes: Spans[] }} Matches all the events of one name
 */

const PATH_LANE = -1;
const [EVENT_NAME, EVENT_DETAIL] = [0, 1];
const [MARK_PART, MARK_LANE, MARK_NAME] = [0, 1, 2];

/** What a timeline holds, apart from how it is shown. */
class Lanes {
  /**
   * @param {TimelineData} data
   * @param {string[]} parts the words for each part of the critical path
   */
  constructor(data, parts) {
    this.data = data;
    this.parts = parts;
    this.labels = data.names.map(({ kind, name }) => (kind === "kernels" ? kernelLabel(name) : name));
    /** The lanes' names are listed before the path's, and win. */
    this.names = new Map([...data.names].reverse().map((name) => [name.id, name]));
    this.events = data.lanes.map((lane) => new Spans(lane.events, 4));
    this.unmeasured = data.unmeasured.map((numbers) => new Spans(numbers, 2));
    this.path = new Spans(data.path, 5);
    this.pathByPart = this.path.dealt(parts.length, (i) => this.path.field(i, MARK_PART));
    this.pathByLane = this.path.dealt(data.lanes.length, (i) => this.path.field(i, MARK_LANE));
  }

  /** @type {(lane: number) => Spans} */
  spans(lane) {
    return lane === PATH_LANE ? this.path : this.events[lane];
  }

  /** @type {(spot: Spot) => Stretch} */
  stretch({ lane, index }) {
    return this.spans(lane).stretch(index);
  }

  /** @type {(lane: number) => Spans} */
  unmeasuredIn(lane) {
    return this.unmeasured[lane === PATH_LANE ? 0 : this.data.lanes[lane].member];
  }

  /** Rows that only hold what overlaps have the label above them. @type {(lane: number) => string} */
  title(lane) {
    return lane === PATH_LANE ? "Critical path" : this.data.lanes[lane].label || this.title(lane - 1);
  }

  /** Returns the events of a name in order, and of those only the ones of a shape, if any has it. @type {(id: string, shape?: string) => Matches} */
  matching(id, shape) {
    const named = this.data.names.map((name) => name.id === id);
    /** @type {Spot[]} */
    const spots = [];
    const lanes = this.events.map(
      (events, lane) =>
        events.dealt(1, (index) => {
          const matches =
            named[events.field(index, EVENT_NAME)] &&
            (!shape || this.data.details[events.field(index, EVENT_DETAIL)] === shape);
          if (matches) {
            spots.push({ lane, index });
          }
          return matches ? 0 : -1;
        })[0],
    );
    spots.sort((a, b) => this.events[a.lane].starts[a.index] - this.events[b.lane].starts[b.index]);
    return shape && !spots.length ? this.matching(id) : { id, shape, spots, lanes };
  }
}
