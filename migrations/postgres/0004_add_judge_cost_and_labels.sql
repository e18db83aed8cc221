CREATE TABLE "label_moves" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"app_id" bigint NOT NULL,
	"label" text NOT NULL,
	"app_version_id" bigint,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "results" ADD COLUMN "judge_cost" double precision;--> statement-breakpoint
ALTER TABLE "results" ADD COLUMN "judge_tokens" bigint;--> statement-breakpoint
ALTER TABLE "label_moves" ADD CONSTRAINT "label_moves_app_id_apps_id_fk" FOREIGN KEY ("app_id") REFERENCES "public"."apps"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "label_moves" ADD CONSTRAINT "label_moves_app_version_id_app_versions_id_fk" FOREIGN KEY ("app_version_id") REFERENCES "public"."app_versions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "label_moves_app" ON "label_moves" USING btree ("app_id","label");