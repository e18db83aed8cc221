CREATE TABLE "knowledge_documents" (
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"document" text NOT NULL,
	CONSTRAINT "knowledge_documents_project_id_hash_pk" PRIMARY KEY("project_id","hash")
);
--> statement-breakpoint
CREATE TABLE "knowledge_collections" (
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"listing" text NOT NULL,
	CONSTRAINT "knowledge_collections_project_id_hash_pk" PRIMARY KEY("project_id","hash")
);
--> statement-breakpoint
CREATE TABLE "knowledge_crawls" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	"hash" text,
	"crawled_at" timestamp (3) with time zone,
	"requested_at" timestamp (3) with time zone,
	"failed_at" timestamp (3) with time zone,
	"error" text,
	CONSTRAINT "knowledge_crawls_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "knowledge_vectors" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	"vector" "bytea" NOT NULL,
	CONSTRAINT "knowledge_vectors_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
CREATE TABLE "knowledge_deliveries" (
	"project_id" bigint NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "knowledge_deliveries_project_id_key_pk" PRIMARY KEY("project_id","key")
);
--> statement-breakpoint
ALTER TABLE "runs" ADD COLUMN "knowledge" text;--> statement-breakpoint
ALTER TABLE "knowledge_documents" ADD CONSTRAINT "knowledge_documents_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_collections" ADD CONSTRAINT "knowledge_collections_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_crawls" ADD CONSTRAINT "knowledge_crawls_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_vectors" ADD CONSTRAINT "knowledge_vectors_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_deliveries" ADD CONSTRAINT "knowledge_deliveries_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;