CREATE TABLE "app_suites" (
	"app_id" bigint PRIMARY KEY NOT NULL,
	"definition" text NOT NULL,
	"app_version_id" bigint,
	"dataset_id" bigint,
	"suite" text,
	"members" text,
	"saved_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "app_suites" ADD CONSTRAINT "app_suites_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE set null ON UPDATE no action;