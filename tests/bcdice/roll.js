// Reads [{command, faces}] from standard input and prints what BCDice's GURPS bot says to each.
const { DynamicLoader } = require("bcdice");

new DynamicLoader().dynamicLoad("GURPS").then((GURPS) => {
  const replies = JSON.parse(require("fs").readFileSync(0, "utf8")).map(({ command, faces }) => {
    const bot = new GURPS(command);
    if (faces) bot.randomizer.$random = () => faces.shift();
    const result = bot.eval();
    return result && { text: result.text, success: result.success, failure: result.failure, critical: result.critical, fumble: result.fumble };
  });
  console.log(JSON.stringify(replies));
});
