import type { JSX } from "preact";

export function Help(): JSX.Element {
  return (
    <>
      <p>A number counts the mines in the eight cells around it. Open every cell without a mine, and you all win.</p>
      <dl>
        <dt>Mouse</dt>
        <dd>Click to dig, right-click to flag. Click a number that has all its flags to dig around it.</dd>
        <dt>Touch</dt>
        <dd>Tap to dig and hold to flag, or swap them with the Dig and Flag switch. Drag to pan, pinch to zoom.</dd>
        <dt>Keyboard</dt>
        <dd>
          Arrows move, <kbd>Space</kbd> digs, <kbd>F</kbd> flags, <kbd>?</kbd> marks a doubt, <kbd>H</kbd> asks for a
          hint, <kbd>+</kbd> and <kbd>-</kbd> zoom. At the end, <kbd>N</kbd> starts the next board.
        </dd>
      </dl>
    </>
  );
}
