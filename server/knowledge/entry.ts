import type { KnowledgeDefinition, KnowledgeSeen } from "../../shared/apps/knowledge.ts";
import { messageOf } from "../../shared/errors.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import { HIDDEN, isTypedSecret } from "../base/environment.ts";
import { hashOf } from "../base/identity.ts";
import type { ProviderLookup } from "../models/providers.ts";
import { KNOWLEDGE_LIMITS, requireAtMost } from "./collection.ts";
import type { Passage } from "./passages.ts";
import { scheduleOfEntry } from "./schedule.ts";
import { builtInSearch, type Corpus, type Search, type SearchSettings } from "./search/built-in.ts";
import { customSearch } from "./search/custom.ts";
import type { SearchCall } from "./search/embeddings.ts";
import {
  filesPart,
  inlinePart,
  type Part,
  type SourceSetup,
  storedWebPart,
  webPart,
} from "./sources/parts.ts";
import { addressAt, siteOf } from "./sources/site.ts";
import type { KnowledgeToSave } from "./store.ts";

const DEFAULTS = { count: 3, size: 2000, overlap: 20 };
const SMALLEST_CHUNK = 50;

interface EntrySetup extends SourceSetup {
  providers: ProviderLookup;
  /** The app's own, which embeddings use unless they name another. */
  provider: string | undefined;
}

/** One entry of an app's `knowledge`, ready to be searched. */
export interface KnowledgeEntry {
  name: string;
  frozen: KnowledgeDefinition;
  warnings: string[];
  toSave: KnowledgeToSave;
  seen(): KnowledgeSeen;
  /** Goes back to the crawl that a run began with. */
  keepTo(seen: KnowledgeSeen): Promise<void>;
  /** The names of its documents, after any refresh that it follows. */
  documents(): Promise<string[]>;
  search(query: string, only: Set<string> | undefined, call: SearchCall): Promise<Passage[]>;
}

function settingsOf(
  { rag_settings: given = {} }: KnowledgeDefinition,
  scope: DefinitionScope,
): SearchSettings {
  const size = given.chunk_size || DEFAULTS.size;
  const overlap = given.chunk_overflow || DEFAULTS.overlap;
  if (size < SMALLEST_CHUNK)
    throw scope.at("chunk_size").error(`this counts characters, and must be at least ${SMALLEST_CHUNK}`);
  if (overlap > size / 2)
    throw scope.at("chunk_overflow").error(`this may be at most half of chunk_size, ${size}`);
  return {
    chunking: given.disable_chunking ? { size: null, overlap: 0 } : { size, overlap },
    count: given.results_count || DEFAULTS.count,
    threshold: given.threshold || undefined,
  };
}

function searchOf(definition: KnowledgeDefinition, settings: SearchSettings, setup: EntrySetup): Search {
  const { index_url, query_url, embedding_model, embedding_provider } = definition.rag_settings ?? {};
  const scope = setup.scope.at("rag_settings");
  if (index_url && query_url) {
    if (embedding_model) throw scope.at("embedding_model").error('give either this or "query_url"');
    const [index, query] = Object.entries({ index_url, query_url }).map(([key, typed]) => {
      const url = addressAt(scope.at(key), typed);
      scope.at(key).attempt(() => setup.reach.requireHost(url));
      return url;
    }) as [URL, URL];
    return customSearch(settings, { index, query }, setup.store);
  }
  if (index_url || query_url)
    throw scope.error('a search of your own needs both "index_url" and "query_url"');
  if (!embedding_model) return builtInSearch(settings, undefined, setup.store);
  const model = scope.at("embedding_model").expand(embedding_model);
  const place = scope.at(embedding_provider ? "embedding_provider" : "embedding_model");
  const provider = setup.providers(embedding_provider || setup.provider, place);
  return builtInSearch(settings, { model, provider }, setup.store);
}

function ignoredIn({ rag_settings: given = {} }: KnowledgeDefinition): string[] {
  const hasDistances = given.embedding_model || given.query_url;
  return [
    ...(given.prompt_template ? ["prompt_template is not supported, and is ignored. Use system_prompt"] : []),
    ...(given.threshold && !hasDistances ? ["threshold is ignored without an embedding_model"] : []),
  ];
}

function frozenOf(
  definition: KnowledgeDefinition,
  files: Part | undefined,
  scope: DefinitionScope,
): KnowledgeDefinition {
  const frozen = structuredClone(definition);
  const { source, rag_settings: settings } = frozen;
  if (files) source.files_hash = files.hash;
  else delete source.files_hash;
  const auth = source.web?.auth;
  if (auth?.password && isTypedSecret("password", auth.password)) auth.password = HIDDEN;
  if (settings?.embedding_model) settings.embedding_model = scope.expand(settings.embedding_model);
  return frozen;
}

function requireSearchable(parts: Part[], { chunking }: SearchSettings, scope: DefinitionScope): void {
  const documents = parts.flatMap(({ listing }) => listing.documents);
  const [skipped] = parts.flatMap(({ listing }) => listing.skipped);
  if (documents.length === 0) {
    const cause = skipped ? `${skipped.name} ${skipped.reason}` : "Give it text, documents, files or web";
    throw scope.error(`there is nothing to search. ${cause}`);
  }
  const characters = documents.reduce((sum, one) => sum + one.characters, 0);
  const fewestChunks = chunking.size ? characters / (chunking.size - chunking.overlap) : 0;
  scope.attempt(() => {
    requireAtMost(documents.length, KNOWLEDGE_LIMITS.documents, "documents");
    requireAtMost(characters, KNOWLEDGE_LIMITS.characters, "characters");
    requireAtMost(fewestChunks, KNOWLEDGE_LIMITS.chunks, "chunks");
  });
}

export async function compileEntry(
  definition: KnowledgeDefinition,
  name: string,
  setup: EntrySetup,
): Promise<KnowledgeEntry> {
  const { scope, store } = setup;
  const settings = settingsOf(definition, scope.at("rag_settings"));
  const search = searchOf(definition, settings, setup);
  const schedule = scope.at("refresh_schedule").attempt(() => scheduleOfEntry(definition));
  const site = definition.source.web && siteOf(definition.source.web, scope.at("source", "web"));
  const warnings = ignoredIn(definition);

  const inline = scope.at("source").attempt(() => inlinePart(definition, name));
  const files = await filesPart(definition, setup);
  let web = site && (await webPart(site, schedule, setup, (warning) => warnings.push(warning)));
  const parts = (): Part[] => [inline, files ?? [], web ?? []].flat();
  requireSearchable(parts(), settings, scope.at("source"));
  const skipped = parts().flatMap(({ listing }) => listing.skipped);

  function corpus(): Corpus {
    const current = parts();
    const documentsOf = ({ collection, hash }: Part) => collection?.documents ?? store.documents(hash);
    return {
      hash: hashOf(current.map(({ hash }) => hash)),
      load: async () => (await Promise.all(current.map(documentsOf))).flat(),
    };
  }

  return {
    name,
    frozen: frozenOf(definition, files, scope),
    warnings: [...warnings, ...skipped.map((one) => `${one.name} ${one.reason}`)],
    toSave: {
      collections: [files?.collection ?? [], web?.collection ?? []].flat(),
      crawls: web?.collection ? [web.crawled] : [],
    },
    seen: () => ({
      name,
      hash: corpus().hash,
      documents: parts().reduce((sum, { listing }) => sum + listing.documents.length, 0),
      skipped: parts().reduce((sum, { listing }) => sum + listing.skipped.length, 0),
      crawl: web ? { hash: web.hash, crawledAt: web.crawled.crawledAt } : null,
    }),
    async keepTo({ crawl }) {
      if (web && crawl) web = (await storedWebPart({ ...web.crawled, ...crawl }, store)) ?? web;
    },
    async documents() {
      const latest = site && store.followsRefresh ? await store.crawl(site.key) : undefined;
      if (latest && latest.hash !== web?.hash) web = (await storedWebPart(latest, store)) ?? web;
      return parts().flatMap(({ listing }) => listing.documents.map((document) => document.name));
    },
    async search(query, only, call) {
      const step = {
        kind: "retrieval",
        name,
        input: only ? { query, documents: [...only] } : query,
      } as const;
      const start = performance.now();
      try {
        const output = await search(corpus(), query, only, call);
        call.step({ ...step, output, latencyMs: Math.round(performance.now() - start) });
        return output;
      } catch (error) {
        call.step({ ...step, error: messageOf(error) });
        throw error;
      }
    },
  };
}
