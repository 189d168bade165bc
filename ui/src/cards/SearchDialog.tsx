import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { backend, type DataType } from "../backend";
import { DATA_TYPES } from "../runs/looks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Quiet } from "../ui/Facts";
import { Fields, Select, Text } from "../ui/Form";
import { Link, Loaded, Table } from "../ui/Page";
import { Plain } from "../ui/Plain";
import { keyOf } from "./looks";

export function SearchDialog({
  onChoose,
  onClose,
}: {
  onChoose: (key: string) => void;
  onClose: () => void;
}) {
  const [text, setText] = useState("");
  const [codes, setCodes] = useState("");
  const [type, setType] = useState<DataType>("MATRIX");
  const query = { text, data_type: type, failure_codes: codes.split(/[\s,;]+/).filter(Boolean) };
  const hits = useQuery({
    queryKey: ["card-search", query],
    queryFn: () => backend.searchCards(query),
    placeholderData: keepPreviousData,
  });
  return (
    <Dialog
      wide
      title="Find cards"
      onClose={onClose}
      buttons={<Button onPress={onClose}>Close</Button>}
    >
      <p>
        See which approved cards the AI model would be given for a problem. Up to five are chosen,
        each in its newest approved version.
      </p>
      <Fields>
        <Text label="Words" value={text} onChange={setText} />
        <Text label="Failed checks" placeholder="HIGH_TURNOVER" value={codes} onChange={setCodes} />
        <Select label="Data type" value={type} options={DATA_TYPES} onChange={setType} />
      </Fields>
      <Loaded query={hits} what="the cards">
        {(hits) =>
          hits.length === 0 ? (
            <Quiet>No approved card fits.</Quiet>
          ) : (
            <Table columns={["Card", "Version", "Score"]}>
              {hits.map((hit) => (
                <tr key={keyOf(hit)}>
                  <td data-fills>
                    <Link
                      onPress={() => {
                        onChoose(keyOf(hit));
                        onClose();
                      }}
                    >
                      <Plain text={hit.title} />
                    </Link>
                  </td>
                  <td>{hit.version}</td>
                  <td>{hit.score?.toFixed(2)}</td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Dialog>
  );
}
