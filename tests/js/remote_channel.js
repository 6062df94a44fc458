// A page's channel that test_channel.py drives, with a line of JSON each way for each event.

import { createInterface } from "node:readline";
import { Channel } from "../../corefviz/app/ui/channel.js";

let channel, sent, outcomes, complaints, hear;

const events = {
  open(screens) {
    [sent, outcomes, complaints] = [[], {}, []];
    const model = {
      get: () => screens,
      send: (message) => sent.push(message),
      on: (_, listener) => {
        hear = listener;
      },
    };
    channel = new Channel(screens, (message) => complaints.push(message));
    channel.connect(model);
  },
  ask([name, details]) {
    const number = channel.sent + 1;
    channel.request("Notes", name, details).then((outcome) => {
      outcomes[number] = outcome;
    });
  },
  hear: (message) => hear(message),
  ping: () => channel.ping(),
  end: (error) => channel.end(error),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [event, details] = JSON.parse(line);
  events[event](details);
  await null;
  const { isInDoubt, components } = channel;
  const { screen } = components.Notes;
  console.log(JSON.stringify({ sent: sent.splice(0), outcomes, complaints, isInDoubt, screen }));
}
