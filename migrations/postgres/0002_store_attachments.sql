CREATE TABLE "attachments" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"hash" text NOT NULL,
	"type" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "attachments" ADD CONSTRAINT "attachments_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "attachments_hash" ON "attachments" USING btree ("project_id","hash");