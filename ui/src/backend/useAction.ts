import { useMutation } from "@tanstack/react-query";
import { problemOf } from ".";

/** Something that a button does: whether it is running, and how it last went. */
export function useAction<Result, Input = void>(act: (input: Input) => Promise<Result>) {
  const action = useMutation({ mutationFn: (input: Input) => act(input) });
  return {
    run: action.mutate,
    running: action.isPending,
    done: action.isSuccess,
    input: action.variables,
    result: action.data,
    problem: action.isError ? problemOf(action.error) : null,
    dismiss: action.reset,
  };
}
