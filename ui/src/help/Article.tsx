// A page of the manual. Raw HTML in it is left out.

import { type ComponentProps, createContext, memo, use } from "react";
import Markdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import { backend } from "../backend";
import { useAction } from "../backend/useAction";
import styles from "./Article.module.css";
import { type ManualPage, pictureOf, type Section, targetOf } from "./manual";
import type { Address } from "./topics";

type Props = {
  page: ManualPage;
  onGo: (address: Address) => void;
  onPicture: (picture: HTMLElement) => void;
};

const Context = createContext<Props | null>(null);

export function Article(props: Props) {
  return (
    <Context value={props}>
      <article className={styles.article}>
        <Text key={props.page.path} markdown={props.page.markdown} />
      </article>
    </Context>
  );
}

export const headingId = ({ anchor }: Section) => `help-${anchor}`;

/** The window is drawn again every few seconds, and the page need not be parsed each time. */
const Text = memo(({ markdown }: { markdown: string }) => (
  <Markdown skipHtml remarkPlugins={[remarkGfm]} components={COMPONENTS}>
    {markdown}
  </Markdown>
));

function useArticle() {
  const article = use(Context);
  if (!article) throw new Error("useArticle needs an Article");
  return article;
}

/** Each is one level down, since the screen has the window's `h1`. */
const heading = (Tag: "h2" | "h3" | "h4" | "h5") =>
  function Heading({ node, children }: ComponentProps<"h1"> & ExtraProps) {
    const { sections } = useArticle().page;
    const section = sections.find(({ line }) => line === node?.position?.start.line);
    return (
      <Tag id={section && headingId(section)} tabIndex={-1}>
        {children}
      </Tag>
    );
  };

function Link({ href = "", children }: ComponentProps<"a">) {
  const { page, onGo } = useArticle();
  const browse = useAction(backend.openSource);
  const target = targetOf(href, page.path);
  if (target.kind === "source") {
    return (
      <>
        {children}{" "}
        <span className={styles.aside}>
          (<code>{target.path}</code> in Alpha Desk’s source code)
        </span>
      </>
    );
  }
  const isWeb = target.kind === "web";
  return (
    <>
      <a
        href={isWeb ? target.url : `#${target.address}`}
        title={isWeb ? `Open ${target.url} in your browser` : undefined}
        onClick={(event) => {
          event.preventDefault();
          if (isWeb) browse.run(target.url);
          else onGo(target.address);
        }}
      >
        {children}
        {isWeb && " ↗"}
      </a>
      {browse.problem && <span role="alert"> ({browse.problem.message})</span>}
    </>
  );
}

function Picture({ src = "", alt }: ComponentProps<"img">) {
  const { page, onPicture } = useArticle();
  const url = pictureOf(src, page.path);
  if (!url) return alt;
  if (src.includes("/icons/")) return <img className={styles.icon} src={url} alt={alt} />;
  return (
    <button
      type="button"
      className={styles.picture}
      title="Make the picture larger or smaller"
      onClick={(event) => onPicture(event.currentTarget)}
    >
      <img src={url} alt={alt} />
    </button>
  );
}

const COMPONENTS: Components = {
  h1: heading("h2"),
  h2: heading("h3"),
  h3: heading("h4"),
  h4: heading("h5"),
  a: Link,
  img: Picture,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div className={styles.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};
