import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import styles from "./HelpSheet.module.css";
import { ALL, type Group, keyCaps } from "./shortcuts";

const GROUPS: Group[] = ["Decide", "Select", "Window", "Move", "In a table", "In a document"];

export function HelpSheet({ isInTeam, onClose }: { isInTeam: boolean; onClose: () => void }) {
  const shown = ALL.filter(([, { forTeams }]) => isInTeam || !forTeams);
  const close = <Button onPress={onClose}>Close</Button>;
  return (
    <Dialog title="Keyboard shortcuts" wide buttons={close} onClose={onClose}>
      <div className={styles.groups}>
        {GROUPS.map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {shown
                .filter(([, shortcut]) => shortcut.group === group)
                .map(([id, shortcut]) => (
                  <div key={id} className={styles.shortcut}>
                    <dt>{shortcut.label}</dt>
                    {shortcut.keys.map((chord) => (
                      <dd key={chord}>
                        <kbd>{keyCaps(chord).join(" ")}</kbd>
                      </dd>
                    ))}
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
