CREATE TABLE "waiting_spans" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"trace_id" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"bytes" bigint NOT NULL,
	"part" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "logs" ADD COLUMN "settles_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "waiting_spans" ADD CONSTRAINT "waiting_spans_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "waiting_spans_trace" ON "waiting_spans" USING btree ("project_id","trace_id","bytes");--> statement-breakpoint
CREATE INDEX "waiting_spans_due" ON "waiting_spans" USING btree ("due_at");