CREATE TABLE "data_settings" (
	"project_id" bigint PRIMARY KEY NOT NULL,
	"retention_days" bigint,
	"mask" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "pending_wipes" (
	"erasure_id" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "knowledge_collections" ADD COLUMN "unused_since" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "data_settings" ADD CONSTRAINT "data_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;